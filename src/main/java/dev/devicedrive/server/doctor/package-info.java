/** Checks an installation, and says how to mend what is broken. */
@NullMarked
package dev.devicedrive.server.doctor;

import org.jspecify.annotations.NullMarked;
