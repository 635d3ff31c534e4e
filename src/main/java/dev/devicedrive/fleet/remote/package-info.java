/** The webdriver provider: Appium, Selenium Grid or any other W3C server. */
@NullMarked
package dev.devicedrive.fleet.remote;

import org.jspecify.annotations.NullMarked;
