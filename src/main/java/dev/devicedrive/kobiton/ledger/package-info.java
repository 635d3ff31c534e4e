/** What we did to the cloud and when, which its own replies do not tell. */
@NullMarked
package dev.devicedrive.kobiton.ledger;

import org.jspecify.annotations.NullMarked;
