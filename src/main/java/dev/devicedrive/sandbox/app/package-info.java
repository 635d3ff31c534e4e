/** The shop app, described as data, and the phone that lays it out and takes input. */
@NullMarked
package dev.devicedrive.sandbox.app;

import org.jspecify.annotations.NullMarked;
