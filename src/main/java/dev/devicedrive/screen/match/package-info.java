/** Finding the element that a target names. */
@NullMarked
package dev.devicedrive.screen.match;

import org.jspecify.annotations.NullMarked;
