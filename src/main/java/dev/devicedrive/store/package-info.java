/** The files under {@code .kobiton/}. */
@NullMarked
package dev.devicedrive.store;

import org.jspecify.annotations.NullMarked;
