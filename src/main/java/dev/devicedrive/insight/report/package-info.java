/** Turns a stored session or run into one HTML page. */
@NullMarked
package dev.devicedrive.insight.report;

import org.jspecify.annotations.NullMarked;
