/** The Appium hub: WebDriver commands carried out on a simulated phone. */
@NullMarked
package dev.devicedrive.sandbox.hub;

import org.jspecify.annotations.NullMarked;
