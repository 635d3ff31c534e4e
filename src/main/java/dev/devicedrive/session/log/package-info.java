/** Stores a session's logs, and tells of each problem once. */
@NullMarked
package dev.devicedrive.session.log;

import org.jspecify.annotations.NullMarked;
