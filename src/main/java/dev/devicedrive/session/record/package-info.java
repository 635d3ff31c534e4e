/** What a session stores of each iteration: the one type, its JSON, and the writer. */
@NullMarked
package dev.devicedrive.session.record;

import org.jspecify.annotations.NullMarked;
