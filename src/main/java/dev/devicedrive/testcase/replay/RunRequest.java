package dev.devicedrive.testcase.replay;

import java.util.List;
import java.util.Optional;

/**
 * What a caller wants replayed.
 *
 * @param names of tests or suite folders
 * @param udids every test runs on each; with none, each starts as its recording did
 * @param app takes the place of each test's own
 * @param update whether repairs are written to the tests' files
 */
public record RunRequest(
    List<String> names,
    List<String> udids,
    Optional<String> app,
    boolean update,
    String clientName) {}
