package dev.devicedrive.insight.triage;

/** The causes that triage can name, most specific first. */
enum FailureCause {
  APP_CRASHED,
  PARSER_RACE,
  COOLDOWN_COLLISION,
  LOG_ENDPOINT_MISMATCH,
  CAPABILITY_MISMATCH,
  RESERVATION_CONFLICT,
  APP_ERROR,
  SCRIPT_ERROR,
  INCONCLUSIVE
}
