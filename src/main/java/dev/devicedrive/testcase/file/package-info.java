/** The test file, which people read and edit. */
@NullMarked
package dev.devicedrive.testcase.file;

import org.jspecify.annotations.NullMarked;
