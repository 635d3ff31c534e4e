/** Carries out steps on a device. */
@NullMarked
package dev.devicedrive.session.execute;

import org.jspecify.annotations.NullMarked;
