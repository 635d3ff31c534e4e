/** Renders a screen as a page source of either driver, and as a screenshot. */
@NullMarked
package dev.devicedrive.sandbox.render;

import org.jspecify.annotations.NullMarked;
