/** Uploading apps, waiting for them to be parsed, and listing them. */
@NullMarked
package dev.devicedrive.device.kobiton.apps;

import org.jspecify.annotations.NullMarked;
