/** The graph of an app's screens, learned from steps, and the routes that goTo takes through it. */
@NullMarked
package dev.devicedrive.insight.navigation;

import org.jspecify.annotations.NullMarked;
