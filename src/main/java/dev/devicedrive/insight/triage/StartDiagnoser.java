package dev.devicedrive.insight.triage;

import dev.devicedrive.device.kobiton.ledger.LedgerHistory.FailedStart;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why a start gave no session. The failure's code decides; the ledger adds what led up to it. */
record StartDiagnoser(FailedStart start, PendingCloudWork pending) {
  static final String RECONCILE =
      "Pass the capabilities and the udid to reconcileCapabilities, and start with its result.";

  /** A hub's refusal of a capability, or our own of one that contradicts the device. */
  private static final Pattern MISMATCH =
      Pattern.compile(
          "(?i)capabilit|does not match|but that of the device"
              + "|\\b(automationName|browserName|platformName|platformVersion)\\b");

  Diagnosis finding() {
    String cause = field("cause");
    return switch (field("error")) {
      case "APP_NOT_READY", "APP_PARSE_FAILED" ->
          found(
              FailureCause.PARSER_RACE,
              Optional.ofNullable(start.app()).flatMap(pending::unparsed),
              PendingCloudWork.AWAIT_PARSING);
      case "DEVICE_UNAVAILABLE" ->
          cause.equals("cooldown")
              ? found(
                  FailureCause.COOLDOWN_COLLISION,
                  pending.cooling(start.udid(), null),
                  PendingCloudWork.AWAIT_COOLDOWN)
              : found(
                  FailureCause.RESERVATION_CONFLICT,
                  Optional.empty(),
                  "The device was not free (%s). Choose another with listDevices, and reserve it before a long run."
                      .formatted(cause));
      case "BAD_INPUT", "UPSTREAM_ERROR" ->
          namesCapability()
              ? found(FailureCause.CAPABILITY_MISMATCH, Optional.empty(), RECONCILE)
              : unexplained();
      default -> unexplained();
    };
  }

  /**
   * Whether the error is about a capability. Quoted text and a repeated request are skipped, since
   * they are the caller's words and not the hub's.
   */
  private boolean namesCapability() {
    String ownWords = field("message").replaceAll("(?s)\\{.*|\"[^\"]*\"", "");
    return MISMATCH.matcher(ownWords).find();
  }

  private Diagnosis unexplained() {
    return found(FailureCause.INCONCLUSIVE, Optional.empty(), field("next"));
  }

  private Diagnosis found(FailureCause cause, Optional<Evidence> more, String fix) {
    Evidence failure =
        new Evidence(
            pending.source() + ", " + start.id(), field("error") + ": " + field("message"));
    List<Evidence> evidence = Stream.concat(Stream.of(failure), more.stream()).toList();
    return new Diagnosis(cause, evidence, fix);
  }

  private String field(String name) {
    return start.error().path(name).asString("");
  }
}
