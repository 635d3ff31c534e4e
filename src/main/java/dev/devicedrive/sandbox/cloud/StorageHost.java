package dev.devicedrive.sandbox.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.sandbox.cloud.AppStore.Slot;
import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.Request;
import dev.devicedrive.sandbox.http.Zip;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The storage host behind signed links. Like S3, it refuses a second form of authorization. */
public final class StorageHost {
  /** A slash and a plus sign, which break a client that decodes or re-encodes the link. */
  private static final String SIGNED = "?X-Amz-Signature=sim%2Fula%2Bted";

  private final CloudState cloud;
  private final String base;

  public StorageHost(CloudState cloud, String baseUrl) {
    this.cloud = cloud;
    this.base = baseUrl + "/storage/";
  }

  String uploadUrl(Slot slot) {
    return base + "apps/" + slot.id() + SIGNED;
  }

  String artifactUrl(SimulatedSession record, String file) {
    return base + "sessions/" + record.id() + "/" + file + SIGNED;
  }

  public HttpReply answer(Request request) {
    if (request.header("Authorization").isPresent()) {
      return error(400, "InvalidArgument", "Only one auth mechanism allowed");
    }
    if (!request.query("X-Amz-Signature").equals(Optional.of("sim/ula+ted"))) {
      return error(403, "SignatureDoesNotMatch", "The link was changed");
    }
    return switch (request.route()) {
      case "PUT /storage/apps/#" -> put(request);
      case "GET /storage/sessions/#/logs.zip" -> logs(cloud.sessions().byId(request.id()));
      case "GET /storage/sessions/#/video.mp4" ->
          error(404, "NoSuchKey", "The sandbox gives a video's link, but records no video");
      default -> error(404, "NoSuchKey", "The key does not exist");
    };
  }

  private HttpReply put(Request request) {
    Slot slot = cloud.apps().slot(request.id()).orElse(null);
    if (slot == null) {
      return error(403, "AccessDenied", "The link has expired");
    }
    if (request.header("Content-Length").isEmpty()) {
      return error(411, "MissingContentLength", "Content-Length is required");
    }
    try {
      cloud.apps().fill(slot, Upload.scan(slot.filename(), request.stream()));
      return HttpReply.empty(200);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static HttpReply logs(SimulatedSession record) {
    StringBuilder text = new StringBuilder();
    text.append(record.created()).append(" Simulated session on ").append(record.device().udid());
    for (SimulatedSession.Command command : record.commands()) {
      text.append(
          "\n%s --> %s %s %s"
              .formatted(command.at(), command.method(), command.path(), command.body()));
      if (!command.error().isEmpty()) {
        text.append("\n%s <-- %s: %s".formatted(command.at(), command.error(), command.message()));
      }
    }
    record
        .end()
        .ifPresent(end -> text.append("\n%s Ended: %s\n".formatted(end.at(), record.state())));
    return HttpReply.of(
        200,
        "application/zip",
        Zip.of(
            new TreeMap<>(
                Map.of(
                    "appium.log",
                    text.toString().getBytes(UTF_8),
                    "device.log",
                    record.deviceLog().text().getBytes(UTF_8)))));
  }

  private static HttpReply error(int status, String code, String message) {
    String xml = "<Error><Code>%s</Code><Message>%s</Message></Error>".formatted(code, message);
    return HttpReply.of(status, "application/xml", xml.getBytes(UTF_8));
  }
}
