/** Screenshots scaled into the one coordinate space. */
@NullMarked
package dev.devicedrive.screen.image;

import org.jspecify.annotations.NullMarked;
