/** Web pages as screens: from the page script's result, or from HTML alone. Pure: no I/O. */
@NullMarked
package dev.devicedrive.screen.web;

import org.jspecify.annotations.NullMarked;
