/** The cloud's records of sessions, by their numeric ids. */
@NullMarked
package dev.devicedrive.kobiton.sessions;

import org.jspecify.annotations.NullMarked;
