/** The cloud's devices, our reservations, and why a device refuses. */
@NullMarked
package dev.devicedrive.device.kobiton.devices;

import org.jspecify.annotations.NullMarked;
