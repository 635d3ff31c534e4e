/** Running saved tests on many devices. */
@NullMarked
package dev.devicedrive.replay;

import org.jspecify.annotations.NullMarked;
