/** Knowing a recorded screen or control again after it has changed a little. No I/O. */
@NullMarked
package dev.devicedrive.testcase.heal;

import org.jspecify.annotations.NullMarked;
