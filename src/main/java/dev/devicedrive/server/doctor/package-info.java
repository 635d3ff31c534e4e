/** Checks an installation, and says how to fix what is broken. */
@NullMarked
package dev.devicedrive.server.doctor;

import org.jspecify.annotations.NullMarked;
