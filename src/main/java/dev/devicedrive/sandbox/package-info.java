/** A simulated Kobiton on loopback. It shares no wire code with the client. */
@NullMarked
package dev.devicedrive.sandbox;

import org.jspecify.annotations.NullMarked;
