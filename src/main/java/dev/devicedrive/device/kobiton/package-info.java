/** Kobiton's cloud as a device provider, with its seams handled here and not by the model. */
@NullMarked
package dev.devicedrive.device.kobiton;

import org.jspecify.annotations.NullMarked;
