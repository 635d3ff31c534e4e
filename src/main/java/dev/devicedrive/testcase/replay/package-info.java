/** Running saved tests on many devices. */
@NullMarked
package dev.devicedrive.testcase.replay;

import org.jspecify.annotations.NullMarked;
