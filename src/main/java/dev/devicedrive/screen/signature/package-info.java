/** Which screen of an app a reading shows, whatever data is on it. */
@NullMarked
package dev.devicedrive.screen.signature;

import org.jspecify.annotations.NullMarked;
