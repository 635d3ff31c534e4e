/** Reading a device's screen, and waiting for it to settle. */
@NullMarked
package dev.devicedrive.session.read;

import org.jspecify.annotations.NullMarked;
