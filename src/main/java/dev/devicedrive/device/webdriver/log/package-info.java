/** Reads a driver's logs, and finds the app's lines and problems in them. */
@NullMarked
package dev.devicedrive.device.webdriver.log;

import org.jspecify.annotations.NullMarked;
