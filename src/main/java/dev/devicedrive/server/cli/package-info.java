/** The commands, and the one place that wires things together. */
@NullMarked
package dev.devicedrive.server.cli;

import org.jspecify.annotations.NullMarked;
