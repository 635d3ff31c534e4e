/** Turning a stored session into a test. */
@NullMarked
package dev.devicedrive.testcase.save;

import org.jspecify.annotations.NullMarked;
