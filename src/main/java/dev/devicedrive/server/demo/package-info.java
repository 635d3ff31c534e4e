/** The whole job on the sandbox, played as an agent would play it. */
@NullMarked
package dev.devicedrive.server.demo;

import org.jspecify.annotations.NullMarked;
