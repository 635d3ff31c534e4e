/** What can be learned from sessions, runs and devices. */
@NullMarked
package dev.devicedrive.insight;

import org.jspecify.annotations.NullMarked;
