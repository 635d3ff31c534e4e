/** The files in an app's containers. */
@NullMarked
package dev.devicedrive.insight.inspect.files;

import org.jspecify.annotations.NullMarked;
