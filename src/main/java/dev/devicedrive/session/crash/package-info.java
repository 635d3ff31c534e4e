/** Notices that the app under test has died or stopped responding. */
@NullMarked
package dev.devicedrive.session.crash;

import org.jspecify.annotations.NullMarked;
