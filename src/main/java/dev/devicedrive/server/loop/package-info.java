/** The four calls with which an agent drives a device, and the replies that it reads. */
@NullMarked
package dev.devicedrive.server.loop;

import org.jspecify.annotations.NullMarked;
