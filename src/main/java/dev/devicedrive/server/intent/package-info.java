/** The rule for {@code userIntent}, which both the server and a host's hook enforce. */
@NullMarked
package dev.devicedrive.server.intent;

import org.jspecify.annotations.NullMarked;
