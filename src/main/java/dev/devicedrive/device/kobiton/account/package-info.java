/** The Kobiton account: credentials from the environment or the profile file. */
@NullMarked
package dev.devicedrive.device.kobiton.account;

import org.jspecify.annotations.NullMarked;
