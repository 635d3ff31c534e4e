/** What every other package shares: the failure type, time, settings, JSON and redaction. */
@NullMarked
package dev.devicedrive.core;

import org.jspecify.annotations.NullMarked;
