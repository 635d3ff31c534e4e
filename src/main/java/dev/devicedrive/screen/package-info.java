/** Page source to elements, selectors, refs, the list and its changes. Pure: no I/O. */
@NullMarked
package dev.devicedrive.screen;

import org.jspecify.annotations.NullMarked;
