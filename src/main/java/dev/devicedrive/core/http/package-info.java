/** HTTP with two promises: reads are retried, and anything else is sent at most once. */
@NullMarked
package dev.devicedrive.core.http;

import org.jspecify.annotations.NullMarked;
