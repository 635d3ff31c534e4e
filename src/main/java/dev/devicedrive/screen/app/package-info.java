/** Reads the XML page source of a native app into a screen. */
@NullMarked
package dev.devicedrive.screen.app;

import org.jspecify.annotations.NullMarked;
