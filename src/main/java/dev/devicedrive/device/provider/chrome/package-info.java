/** The chrome provider: Chrome on this machine, emulating a phone or a tablet. */
@NullMarked
package dev.devicedrive.device.provider.chrome;

import org.jspecify.annotations.NullMarked;
