/** Where devices come from, and how commands reach them. */
@NullMarked
package dev.devicedrive.device;

import org.jspecify.annotations.NullMarked;
