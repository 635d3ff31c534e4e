/** Chooses, for one session, how its screen is read and operated. */
@NullMarked
package dev.devicedrive.webdriver.dialect;

import org.jspecify.annotations.NullMarked;
