/** The WebDriver wire client, and how each platform carries out a command. */
@NullMarked
package dev.devicedrive.webdriver;

import org.jspecify.annotations.NullMarked;
