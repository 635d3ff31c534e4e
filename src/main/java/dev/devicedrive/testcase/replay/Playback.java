package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.session.LockedSession;
import dev.devicedrive.session.execute.StepResult;
import dev.devicedrive.testcase.file.FileRepair;
import dev.devicedrive.testcase.file.SecretValues;
import java.util.ArrayList;
import java.util.List;

/**
 * What the players of one test share with those of the tests that it uses, and what they note.
 *
 * @param repairs each has the number of the step of the outermost test
 * @param fileRepairs the repairs that belong in a file: those made on the platform that it
 *     describes
 * @param skipped a line for each optional step that was skipped
 * @param results every iteration that a step of a test was carried out in
 */
record Playback(
    LockedSession session,
    Time time,
    SecretValues secrets,
    Progress progress,
    List<RunRecord.Repair> repairs,
    List<FileRepair> fileRepairs,
    List<String> skipped,
    List<StepResult> results) {
  Playback(LockedSession session, Time time, SecretValues secrets, Progress progress) {
    this(
        session,
        time,
        secrets,
        progress,
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>());
  }

  Redactor redactor() {
    return session.session().folder().redactor();
  }
}
