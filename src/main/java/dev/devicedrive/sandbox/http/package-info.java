/** The loopback server, and the faults that it injects. */
@NullMarked
package dev.devicedrive.sandbox.http;

import org.jspecify.annotations.NullMarked;
