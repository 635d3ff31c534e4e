package dev.devicedrive.sandbox.cloud;

import dev.devicedrive.sandbox.http.HttpReply;
import dev.devicedrive.sandbox.http.RejectedRequest;
import dev.devicedrive.sandbox.http.Request;
import dev.devicedrive.sandbox.render.MarkupEscapes;
import java.util.Optional;
import java.util.stream.Collectors;

/** The two portal pages that clients link to: a device's live view and a session's commands. */
public final class Portal {
  private static final String SCREEN =
      """
      <img alt="The screen" src="data:image/png;base64,%s" onclick="fetch(location.href, {
        method: 'POST', keepalive: true,
        body: JSON.stringify({x: event.offsetX / this.width, y: event.offsetY / this.height})})">""";

  private final CloudState cloud;
  private final Screens screens;

  /** The screens of the devices that have a session. */
  public interface Screens {
    /** The Base64 PNG, if the device has a session. */
    Optional<String> screenshot(SimulatedDevice device);

    /** Taps at these fractions of the screen, if the device has a session. */
    void touch(SimulatedDevice device, double x, double y);
  }

  public Portal(CloudState cloud, Screens screens) {
    this.cloud = cloud;
    this.screens = screens;
  }

  public HttpReply answer(Request request) {
    return switch (request.route()) {
      case "GET /devices/launch" -> liveView(device(request));
      case "POST /devices/launch" -> touch(request);
      case "GET /sessions/#", "GET /sessions/#/explorer" ->
          explorer(cloud.sessions().byId(request.id()));
      default -> throw request.noRoute();
    };
  }

  private SimulatedDevice device(Request request) {
    return cloud.devicePool().device(request.queryNumber("id").orElseThrow(request::noRoute));
  }

  private HttpReply touch(Request request) {
    screens.touch(device(request), fraction(request, "x"), fraction(request, "y"));
    return HttpReply.empty(204);
  }

  private static double fraction(Request request, String name) {
    double value = request.json().path(name).asDouble(-1);
    if (value < 0 || value > 1) {
      throw new RejectedRequest(400, name + " must be from 0 to 1");
    }
    return value;
  }

  private HttpReply liveView(SimulatedDevice device) {
    String body =
        screens
            .screenshot(device)
            .map(png -> SCREEN.replace("%s", png))
            .orElse("<p>No session is running on this device.</p>");
    return page("<meta http-equiv=\"refresh\" content=\"1\">", device.name(), body);
  }

  private HttpReply explorer(SimulatedSession record) {
    String commands =
        record.commands().stream()
            .map(c -> String.join(" ", c.method(), c.path(), c.body(), c.error()))
            .map(line -> "<li>" + MarkupEscapes.escape(line) + "</li>")
            .collect(Collectors.joining("\n", "<ol>", "</ol>"));
    String summary =
        "Session %s on %s: %s"
            .formatted(record.id(), record.device().udid(), cloud.sessions().shownState(record));
    return page("", record.name(), "<p>" + MarkupEscapes.escape(summary) + "</p>" + commands);
  }

  private static HttpReply page(String head, String title, String body) {
    return HttpReply.html(
        200,
        """
      <!doctype html><html lang="en"><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">%s
      <title>%s (simulated)</title>
      <style>
      :root { color-scheme: light dark; font: 15px system-ui, sans-serif }
      body { margin: 12px auto; padding: 0 12px; max-width: 60rem }
      h1 { font-size: 1rem; text-align: center }
      img { display: block; margin: auto; max-width: 100%%; max-height: calc(100vh - 64px);
        border-radius: 16px; outline: 1px solid #8886 }
      li { font-family: monospace; overflow-wrap: anywhere }
      </style>
      <h1>%2$s (simulated)</h1>
      %3$s
      </html>
      """
            .formatted(head, MarkupEscapes.escape(title), body));
  }
}
