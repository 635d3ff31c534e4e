/** The observe-decide-act loop: a session's lifecycle, its iterations and their record. */
@NullMarked
package dev.devicedrive.session;

import org.jspecify.annotations.NullMarked;
