/** Reads and operates web pages over WebDriver, in a browser or a web view. */
@NullMarked
package dev.devicedrive.device.webdriver.web;

import org.jspecify.annotations.NullMarked;
