/** Past and running sessions, from the store and the cloud together: reading and stopping them. */
@NullMarked
package dev.devicedrive.insight.history;

import org.jspecify.annotations.NullMarked;
