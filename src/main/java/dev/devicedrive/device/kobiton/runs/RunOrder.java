package dev.devicedrive.device.kobiton.runs;

import dev.devicedrive.core.Failure;
import java.util.List;
import java.util.Optional;

/**
 * The run that a caller wants: test cases or one suite, each on every device.
 *
 * @param version of the test case; its latest where empty
 * @param appVersionId the build to install; the test case's own where empty
 */
public record RunOrder(
    List<String> testCaseIds,
    Optional<Long> version,
    Optional<String> testSuiteId,
    List<String> udids,
    Optional<Long> appVersionId,
    Optional<String> appPackage,
    Optional<String> name) {
  public RunOrder {
    if (testCaseIds.isEmpty() == testSuiteId.isEmpty()) {
      throw Failure.badInput(
          "Give testCaseId or testSuiteId, and not both.",
          "listTestCases has the ids of test cases.");
    }
    if (udids.isEmpty()) {
      throw Failure.badInput("\"udids\" names no device.", "Take one or more from listDevices.");
    }
    if (version.isPresent() && testCaseIds.size() != 1) {
      throw Failure.badInput(
          "version belongs to a single test case.", "Leave it out, or give one testCaseId.");
    }
    if (appPackage.isPresent() && appVersionId.isEmpty()) {
      throw Failure.badInput(
          "appPackage needs appVersionId.", "Take it from getApp, or leave both out.");
    }
  }
}
