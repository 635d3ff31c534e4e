/** The simulated cloud's test cases, and the runs that replay them on its phones. */
@NullMarked
package dev.devicedrive.sandbox.testrun;

import org.jspecify.annotations.NullMarked;
