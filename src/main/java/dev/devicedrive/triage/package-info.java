/** Why a session or a start failed, judged only from what was recorded. */
@NullMarked
package dev.devicedrive.triage;

import org.jspecify.annotations.NullMarked;
