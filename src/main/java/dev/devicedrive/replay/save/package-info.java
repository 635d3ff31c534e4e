/** Turning a stored session into a test. */
@NullMarked
package dev.devicedrive.replay.save;

import org.jspecify.annotations.NullMarked;
