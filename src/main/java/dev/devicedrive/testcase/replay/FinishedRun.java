package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.store.RunRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A run that is over.
 *
 * @param report empty where it could not be written
 * @param updated the test files that were rewritten
 * @param warnings what went wrong after the tests, which changes no result
 */
public record FinishedRun(
    RunRecord record, Optional<Path> report, List<Path> updated, List<String> warnings) {}
