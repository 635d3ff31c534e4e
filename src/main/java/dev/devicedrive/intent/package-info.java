/** The rule for {@code userIntent}, which both the server and a host's hook enforce. */
@NullMarked
package dev.devicedrive.intent;

import org.jspecify.annotations.NullMarked;
