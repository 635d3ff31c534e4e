/** Native apps on Android and iOS, through Appium's drivers or Kobiton's. */
@NullMarked
package dev.devicedrive.device.webdriver.app;

import org.jspecify.annotations.NullMarked;
