/** Answers {@code getLogs}, from the store or from a cloud's artifacts. */
@NullMarked
package dev.devicedrive.insight.logs;

import org.jspecify.annotations.NullMarked;
