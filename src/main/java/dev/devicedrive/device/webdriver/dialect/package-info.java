/** Chooses, for one session, how its screen is read and operated. */
@NullMarked
package dev.devicedrive.device.webdriver.dialect;

import org.jspecify.annotations.NullMarked;
