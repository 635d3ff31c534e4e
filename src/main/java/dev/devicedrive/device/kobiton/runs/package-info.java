/** Runs of the test cases that Kobiton keeps, which Kobiton replays on its own devices. */
@NullMarked
package dev.devicedrive.device.kobiton.runs;

import org.jspecify.annotations.NullMarked;
