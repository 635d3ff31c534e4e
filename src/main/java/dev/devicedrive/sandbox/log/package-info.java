/** What really happened in the sandbox, for tests to judge a client by. */
@NullMarked
package dev.devicedrive.sandbox.log;

import org.jspecify.annotations.NullMarked;
