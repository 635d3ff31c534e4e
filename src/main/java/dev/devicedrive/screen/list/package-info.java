/** The element list that an agent reads. */
@NullMarked
package dev.devicedrive.screen.list;

import org.jspecify.annotations.NullMarked;
