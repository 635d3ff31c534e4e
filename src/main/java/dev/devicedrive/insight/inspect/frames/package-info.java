/** Measuring how smoothly a screen scrolls, and keeping the results. */
@NullMarked
package dev.devicedrive.insight.inspect.frames;

import org.jspecify.annotations.NullMarked;
