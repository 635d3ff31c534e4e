/** Saved tests: their files, and saving, replaying, healing and exporting them. */
@NullMarked
package dev.devicedrive.testcase;

import org.jspecify.annotations.NullMarked;
