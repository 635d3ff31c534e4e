/** The WebDriver wire client, and how each platform carries out a command. */
@NullMarked
package dev.devicedrive.device.webdriver;

import org.jspecify.annotations.NullMarked;
