/** The files under {@code .kobiton/}. */
@NullMarked
package dev.devicedrive.core.store;

import org.jspecify.annotations.NullMarked;
