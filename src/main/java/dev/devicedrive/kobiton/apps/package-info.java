/** Uploading apps, waiting for them to be parsed, and listing them. */
@NullMarked
package dev.devicedrive.kobiton.apps;

import org.jspecify.annotations.NullMarked;
