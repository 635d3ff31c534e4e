/** A device's settings, clipboard, files and installed apps, and putting its settings back. */
@NullMarked
package dev.devicedrive.device.webdriver.state;

import org.jspecify.annotations.NullMarked;
