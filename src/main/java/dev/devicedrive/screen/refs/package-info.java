/** Refs: knowing a screen and its elements again from one reading to the next. */
@NullMarked
package dev.devicedrive.screen.refs;

import org.jspecify.annotations.NullMarked;
