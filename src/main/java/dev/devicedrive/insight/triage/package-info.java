/** Why a session or a start failed, judged only from what was recorded. */
@NullMarked
package dev.devicedrive.insight.triage;

import org.jspecify.annotations.NullMarked;
