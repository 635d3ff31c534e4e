/** What can be read of devices and past runs without changing anything. */
@NullMarked
package dev.devicedrive.insight.inspect;

import org.jspecify.annotations.NullMarked;
