/** The tools: each reads its arguments, calls one capability and shapes the reply. */
@NullMarked
package dev.devicedrive.server.tools;

import org.jspecify.annotations.NullMarked;
