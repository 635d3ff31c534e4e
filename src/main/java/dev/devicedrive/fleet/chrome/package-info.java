/** The chrome provider: Chrome on this machine, emulating a phone or a tablet. */
@NullMarked
package dev.devicedrive.fleet.chrome;

import org.jspecify.annotations.NullMarked;
