/** The webdriver provider: Appium, Selenium Grid or any other W3C server. */
@NullMarked
package dev.devicedrive.device.provider.remote;

import org.jspecify.annotations.NullMarked;
