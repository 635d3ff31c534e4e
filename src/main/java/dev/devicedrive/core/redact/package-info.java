/** How the redactor recognises a secret: by its value, however written, or by its name. */
@NullMarked
package dev.devicedrive.core.redact;

import org.jspecify.annotations.NullMarked;
