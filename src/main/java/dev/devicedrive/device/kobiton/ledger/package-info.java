/** What we did to the cloud and when, which its own replies do not tell. */
@NullMarked
package dev.devicedrive.device.kobiton.ledger;

import org.jspecify.annotations.NullMarked;
