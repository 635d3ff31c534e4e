/** Saving a session as a test, and running tests on many devices. */
@NullMarked
package dev.devicedrive.replay;

import org.jspecify.annotations.NullMarked;
