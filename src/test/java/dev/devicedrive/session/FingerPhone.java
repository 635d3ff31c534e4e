package dev.devicedrive.session;

import static dev.devicedrive.screen.Synthetic.android;

import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Dom;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.testing.DrawnScreen;
import dev.devicedrive.testing.InProcessServer;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ToolResult;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * An Android app behind a {@link MockHub}, which is drawn from its state and told of each touch.
 */
final class FingerPhone implements AutoCloseable {
  final MockHub hub = new MockHub();
  final InProcessServer server;

  /** Where each tap landed, whether it came as a touch or as a click on an element. */
  final List<Point> taps = new CopyOnWriteArrayList<>();

  private volatile Supplier<String> source = () -> android(Synthetic.text("Start", 0));
  private volatile Consumer<Point> onTap = point -> {};
  private volatile BiConsumer<Point, Point> onSwipe = (from, to) -> {};
  private volatile Rect found = Rect.NONE;
  private volatile Duration sourceTime = Duration.ZERO;
  private byte[] lastPixels;
  private String lastPng;

  FingerPhone(Path scratch, String platform) {
    hub.on("GET /source", command -> MockHub.value(after(sourceTime, source)));
    hub.on(
        "POST /element",
        command -> {
          Selector selector = Json.MAPPER.treeToValue(command.body(), Selector.class);
          found = new Dom(source.get()).find(selector).get(0).frame();
          return MockHub.value(Map.of(Wire.ELEMENT_KEY, "7"));
        });
    hub.on(
        "POST /element/7/click",
        command -> {
          tap(found.centre());
          return MockHub.value(null);
        });
    hub.on(
        "POST /actions",
        command -> {
          touch(command.body().at("/actions/0/actions"));
          return MockHub.value(null);
        });
    server = InProcessServer.in(scratch).env(hub.environment()).startInProcess();
    server.call("startSession", "{'platformName':'%s','maxIters':5000}".formatted(platform)).ok();
  }

  FingerPhone shows(Supplier<String> wholeSource) {
    source = wholeSource;
    taps.clear();
    return this;
  }

  /** Takes as long as an iPhone to give its source, and gives screenshots that show it. */
  FingerPhone slow() {
    return slow(image -> {});
  }

  /** As {@link #slow()}, with more drawn over each screenshot. */
  FingerPhone slow(Consumer<BufferedImage> overlay) {
    sourceTime = Duration.ofMillis(1500);
    hub.on(
        "GET /screenshot",
        command -> {
          BufferedImage image = DrawnScreen.of(source.get());
          overlay.accept(image);
          return MockHub.value(after(Duration.ofMillis(250), () -> encoded(image)));
        });
    // The session goes by its last three readings.
    for (int reading = 0; reading < 3; reading++) {
      list();
    }
    return this;
  }

  /** Most screenshots equal the one before, and encoding is slow. */
  private synchronized String encoded(BufferedImage image) {
    byte[] pixels = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
    if (!Arrays.equals(pixels, lastPixels)) {
      lastPixels = pixels;
      lastPng = MockHub.png(image);
    }
    return lastPng;
  }

  /** What is there when the command arrives, once it has taken its time. */
  private String after(Duration duration, Supplier<String> answer) {
    String now = answer.get();
    if (!duration.isZero()) {
      server.time().sleep(duration);
    }
    return now;
  }

  FingerPhone onTap(Consumer<Point> reaction) {
    onTap = reaction;
    return this;
  }

  FingerPhone onSwipe(BiConsumer<Point, Point> reaction) {
    onSwipe = reaction;
    return this;
  }

  ToolResult act(String steps) {
    return server.call("act", "{'steps':[%s]}".formatted(steps));
  }

  ToolResult tap(String label) {
    return act("{'action':'tap','target':'%s'}".formatted(label));
  }

  String list() {
    return server.call("screen", "{'xmlOnly':true}").ok().list();
  }

  @Override
  public void close() {
    server.close();
    hub.close();
  }

  private void tap(Point point) {
    taps.add(point);
    onTap.accept(point);
  }

  private void touch(JsonNode actions) {
    Point at = null;
    Point down = null;
    for (JsonNode action : actions) {
      switch (action.path("type").asString()) {
        case "pointerMove" -> at = new Point(action.path("x").asInt(), action.path("y").asInt());
        case "pointerDown" -> down = at;
        case "pointerUp" -> {
          if (at.equals(down)) {
            tap(at);
          } else {
            onSwipe.accept(down, at);
          }
        }
        default -> {}
      }
    }
  }

  static String button(String label, Rect at, String... more) {
    return Synthetic.view(
        "Button",
        Synthetic.attribute("text", label) + " clickable=\"true\" " + String.join(" ", more),
        at.x(),
        at.y(),
        at.width(),
        at.height());
  }

  /** A list of "Row 1" and so on, 200 high and cut to its box as Android cuts them. */
  static String rows(int count, int scrolled, Rect box) {
    String rows =
        IntStream.range(0, count)
            .mapToObj(
                row -> {
                  Rect shown =
                      new Rect(box.x(), box.y() + row * 200 - scrolled, box.width(), 200)
                          .intersection(box);
                  return shown.isEmpty() ? "" : button("Row " + (row + 1), shown);
                })
            .collect(Collectors.joining());
    return Synthetic.view(
        "RecyclerView", "scrollable=\"true\"", box.x(), box.y(), box.width(), box.height(), rows);
  }
}
