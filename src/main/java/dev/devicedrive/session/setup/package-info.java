/** What a session does to its device besides the screen: settings, builds and the video. */
@NullMarked
package dev.devicedrive.session.setup;

import org.jspecify.annotations.NullMarked;
