/** Turns a saved test into source code that runs without this product. */
@NullMarked
package dev.devicedrive.testcase.export;

import org.jspecify.annotations.NullMarked;
