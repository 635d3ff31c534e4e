/** Where devices come from: the providers and their merged list. */
@NullMarked
package dev.devicedrive.fleet;

import org.jspecify.annotations.NullMarked;
