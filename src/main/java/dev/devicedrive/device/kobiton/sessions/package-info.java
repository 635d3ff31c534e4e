/** The cloud's records of sessions, by their numeric ids. */
@NullMarked
package dev.devicedrive.device.kobiton.sessions;

import org.jspecify.annotations.NullMarked;
