package dev.devicedrive.device.kobiton.apps;

import org.jspecify.annotations.Nullable;

/** How far Kobiton has come with one version of an app. */
public record ParsingStatus(long versionId, @Nullable Long appId, String state, boolean simulated) {
  static final String OK = "OK";
  static final String PARSING = "PARSING";

  public boolean ready() {
    return state.equals(OK);
  }

  public boolean failed() {
    return state.startsWith("FAILURE");
  }

  public boolean finished() {
    return ready() || failed();
  }

  /** What {@code startSession} takes as {@code app} for exactly this version. */
  public String reference() {
    return "kobiton-store:v" + versionId;
  }
}
