/**
 * Kobiton's cloud as a device provider. Its delays, such as app parsing and device cooldown, are
 * handled here so that the model need not know of them.
 */
@NullMarked
package dev.devicedrive.device.kobiton;

import org.jspecify.annotations.NullMarked;
