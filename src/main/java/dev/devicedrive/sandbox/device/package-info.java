/** What a phone has besides its screen: files, packages, a shell and frame statistics. */
@NullMarked
package dev.devicedrive.sandbox.device;

import org.jspecify.annotations.NullMarked;
