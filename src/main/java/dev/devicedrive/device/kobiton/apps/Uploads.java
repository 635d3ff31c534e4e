package dev.devicedrive.device.kobiton.apps;

import dev.devicedrive.core.Deadline;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.http.HttpResult;
import dev.devicedrive.device.kobiton.api.Cloud;
import dev.devicedrive.device.kobiton.api.KobitonRefusal;
import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.api.RestClient;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Upload;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The three steps that put an app in the store: send it, confirm it, and see it parsed. */
public final class Uploads {
  /** Enough for 4 GB on a slow line. An upload that stalls fails much sooner. */
  private static final Duration SEND_TIMEOUT = Duration.ofHours(12);

  private final Cloud cloud;

  /** Bytes that are in storage and not yet confirmed. */
  public record Sent(String appPath, String filename, boolean simulated) {}

  public Uploads(Cloud cloud) {
    this.cloud = cloud;
  }

  /** Sends the bytes, as a new version of {@code appId} if there is one. */
  public Sent send(AppFile file, @Nullable Long appId, Progress progress) {
    ObjectNode wanted = Json.object().put("file_name", file.name());
    LenientJson slot =
        cloud
            .rest()
            .ask("v2/apps/upload-url", appId == null ? wanted : wanted.put("app_id", appId));
    String appPath = slot.text("appPath").orElseThrow(() -> RestClient.lacks("an app_path"));
    HttpUrl url =
        slot.text("url")
            .map(HttpUrl::parse)
            .orElseThrow(() -> RestClient.lacks("an address to upload to"));
    UploadBody body = new UploadBody(file, progress);
    put(url, body);
    cloud.ledger().note(Upload.sent(cloud.time().now(), appPath, file.name(), body.sentHash()));
    return new Sent(appPath, file.name(), cloud.simulates(slot));
  }

  /** Starts the parsing. An upload that is already confirmed is not confirmed again. */
  public ParsingStatus confirm(String appPath, String filename) {
    Instant now = cloud.time().now();
    Upload upload =
        cloud
            .ledger()
            .history()
            .upload(known -> known.appPath().equals(appPath))
            .orElseGet(() -> Upload.sent(now, appPath, filename, ""));
    if (upload.versionId() != null) {
      return status(upload.versionId());
    }
    LenientJson made = create(appPath, filename);
    long versionId =
        made.number("versionId")
            .orElseThrow(() -> inDoubt("Kobiton accepted the upload but named no version."));
    Long appId = made.number("appId").orElse(null);
    cloud.ledger().note(upload.confirmed(now, versionId, appId));
    try {
      return status(versionId);
    } catch (Failure statusNotYetKnown) {
      return new ParsingStatus(versionId, appId, ParsingStatus.PARSING, cloud.simulates(made));
    }
  }

  /** The state now; {@code NOT_FOUND} for a version that this account cannot see. */
  public ParsingStatus status(long versionId) {
    LenientJson reply = parsingStatus(versionId);
    String state =
        reply
            .text("state")
            .orElseThrow(() -> RestClient.lacks("a parsing state"))
            .toUpperCase(Locale.ROOT);
    ParsingStatus parsing =
        new ParsingStatus(
            versionId, reply.number("appId").orElse(null), state, cloud.simulates(reply));
    return parsing.finished() ? noted(withAppId(parsing)) : parsing;
  }

  /** The state once it is final, or when the wait is over. */
  public ParsingStatus await(long versionId, Duration wait, Progress progress) {
    Deadline deadline = Deadline.after(cloud.time(), wait);
    ParsingStatus parsing = status(versionId);
    while (!parsing.finished() && !deadline.passed()) {
      Duration waited = wait.minus(deadline.left());
      progress.report("Waiting for Kobiton to parse the app (%d s)".formatted(waited.toSeconds()));
      deadline.pause(cloud.delays().pauseAfter(waited));
      parsing = statusOr(parsing);
    }
    return parsing;
  }

  /** The status now, or the last one if this poll timed out or the server failed. */
  private ParsingStatus statusOr(ParsingStatus last) {
    try {
      return status(last.versionId());
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.UPSTREAM_ERROR && failure.code() != ErrorCode.TIMEOUT) {
        throw failure;
      }
      return last;
    }
  }

  /** The version that holds these bytes, which are uploaded only if no usable version has them. */
  ParsingStatus ensure(AppFile file, Progress progress) {
    progress.report("Checking whether " + file.name() + " is already uploaded");
    String sha256 = file.sha256();
    LedgerHistory history = cloud.ledger().history();
    return history
        .upload(known -> known.sha256().equals(sha256) && known.versionId() != null)
        .map(Upload::versionId)
        // An installation that was reset gives its numbers out again.
        .filter(version -> history.uploadOf(version).orElseThrow().sha256().equals(sha256))
        .flatMap(this::statusIfThere)
        .filter(parsing -> !parsing.failed())
        .orElseGet(() -> confirm(send(file, null, progress).appPath(), file.name()));
  }

  private Optional<ParsingStatus> statusIfThere(long versionId) {
    try {
      return Optional.of(status(versionId));
    } catch (Failure failure) {
      if (failure.code() == ErrorCode.NOT_FOUND) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** The address is signed, so the request carries no credential and no message shows it. */
  private void put(HttpUrl url, UploadBody body) {
    Request request =
        new Request.Builder().url(url).header("x-amz-tagging", "unsaved=true").put(body).build();
    HttpResult answer;
    try {
      answer = cloud.http().attempt(request, SEND_TIMEOUT);
    } catch (Failure failure) {
      throw body.fileFailure().orElse(failure);
    }
    if (!answer.ok()) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "The storage host %s refused the upload: %s.".formatted(url.host(), answer.summary()),
          "Upload the file again, which gets a new address.");
    }
  }

  private LenientJson create(String appPath, String filename) {
    ObjectNode body = Json.object().put("app_path", appPath).put("file_name", filename);
    try {
      return cloud.rest().change("POST", "v2/apps", body);
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.OUTCOME_UNKNOWN ? inDoubt(failure.getMessage()) : failure;
    }
  }

  private static Failure inDoubt(String message) {
    return new Failure(
        ErrorCode.OUTCOME_UNKNOWN,
        message,
        "Look for the version with listApps before you confirm again.");
  }

  private LenientJson parsingStatus(long versionId) {
    try {
      return cloud
          .rest()
          .get("v2/apps/parsing-status", Map.of("appVersionId", Long.toString(versionId)));
    } catch (KobitonRefusal refusal) {
      throw refusal.status() == 404
          ? new Failure(
              ErrorCode.NOT_FOUND,
              "This account has no app version " + versionId + ".",
              "Use a versionId from confirmAppUpload or listApps; it is not the appId.")
          : refusal;
    }
  }

  private ParsingStatus withAppId(ParsingStatus parsing) {
    if (parsing.appId() != null || !parsing.ready()) {
      return parsing;
    }
    try {
      Long appId =
          cloud.rest().get("v1/app/versions/" + parsing.versionId()).number("appId").orElse(null);
      return new ParsingStatus(parsing.versionId(), appId, parsing.state(), parsing.simulated());
    } catch (Failure onlyTheVersionIsNeeded) {
      return parsing;
    }
  }

  private ParsingStatus noted(ParsingStatus parsing) {
    cloud
        .ledger()
        .amend(
            history ->
                history
                    .uploadOf(parsing.versionId())
                    .filter(upload -> upload.parsedAt() == null)
                    .map(
                        upload ->
                            upload.parsed(cloud.time().now(), parsing.state(), parsing.appId())));
    return parsing;
  }
}
