/** Opens a device's live view in the user's browser. */
@NullMarked
package dev.devicedrive.device.liveview;

import org.jspecify.annotations.NullMarked;
