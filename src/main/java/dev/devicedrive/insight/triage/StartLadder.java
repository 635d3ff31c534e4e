package dev.devicedrive.insight.triage;

import dev.devicedrive.device.kobiton.ledger.History.FailedStart;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Why a start gave no session. The failure's code decides; the ledger adds what led up to it. */
record StartLadder(FailedStart start, Seams seams) {
  static final String RECONCILE =
      "Pass the capabilities and the udid to reconcileCapabilities, and start with its result.";

  /** A hub's refusal of a capability, or our own of one that contradicts the device. */
  private static final Pattern MISMATCH =
      Pattern.compile(
          "(?i)capabilit|does not match|but that of the device"
              + "|\\b(automationName|browserName|platformName|platformVersion)\\b");

  Finding finding() {
    String cause = field("cause");
    return switch (field("error")) {
      case "APP_NOT_READY", "APP_PARSE_FAILED" ->
          found(
              Cause.PARSER_RACE,
              Optional.ofNullable(start.app()).flatMap(seams::unparsed),
              Seams.AWAIT_PARSING);
      case "DEVICE_UNAVAILABLE" ->
          cause.equals("cooldown")
              ? found(
                  Cause.COOLDOWN_COLLISION, seams.cooling(start.udid(), null), Seams.AWAIT_COOLDOWN)
              : found(
                  Cause.RESERVATION_CONFLICT,
                  Optional.empty(),
                  "The device was not free (%s). Choose another with listDevices, and reserve it before a long run."
                      .formatted(cause));
      case "BAD_INPUT", "UPSTREAM_ERROR" ->
          namesCapability()
              ? found(Cause.CAPABILITY_MISMATCH, Optional.empty(), RECONCILE)
              : unexplained();
      default -> unexplained();
    };
  }

  /** Quoted text and an echo of the request are the caller's words, not the hub's. */
  private boolean namesCapability() {
    String ownWords = field("message").replaceAll("(?s)\\{.*|\"[^\"]*\"", "");
    return MISMATCH.matcher(ownWords).find();
  }

  private Finding unexplained() {
    return found(Cause.INCONCLUSIVE, Optional.empty(), field("next"));
  }

  private Finding found(Cause cause, Optional<Clue> more, String fix) {
    Clue failure =
        new Clue(seams.source() + ", " + start.id(), field("error") + ": " + field("message"));
    List<Clue> evidence = Stream.concat(Stream.of(failure), more.stream()).toList();
    return new Finding(cause, evidence, fix);
  }

  private String field(String name) {
    return start.error().path(name).asString("");
  }
}
