/** Where devices come from: the providers and their merged list. */
@NullMarked
package dev.devicedrive.device.provider;

import org.jspecify.annotations.NullMarked;
