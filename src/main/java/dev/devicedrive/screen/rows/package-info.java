/** Which elements of a screen share a row, and what names that row. */
@NullMarked
package dev.devicedrive.screen.rows;

import org.jspecify.annotations.NullMarked;
