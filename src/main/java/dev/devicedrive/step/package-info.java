/**
 * The steps of {@code act} and of saved tests, as records, and the JSON that they are written in.
 * No I/O.
 */
@NullMarked
package dev.devicedrive.step;

import org.jspecify.annotations.NullMarked;
