/**
 * The ledger: our local record of uploads, reservations, session ends and failed starts, with the
 * times that the cloud's replies lack.
 */
@NullMarked
package dev.devicedrive.device.kobiton.ledger;

import org.jspecify.annotations.NullMarked;
