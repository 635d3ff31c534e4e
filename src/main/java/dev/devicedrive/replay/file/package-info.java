/** The test file, which people read and edit. */
@NullMarked
package dev.devicedrive.replay.file;

import org.jspecify.annotations.NullMarked;
