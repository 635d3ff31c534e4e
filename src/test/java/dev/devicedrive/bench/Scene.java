package dev.devicedrive.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.testing.DrawnScreen;
import dev.devicedrive.testing.MockHub;
import dev.devicedrive.testing.ServerProcess;
import java.awt.image.BufferedImage;
import java.util.Comparator;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a screen shows besides a button and the count of its taps. */
enum Scene {
  STILL(""),
  TICKER(
      "<p id=p></p><script>setInterval(() => p.textContent = 'Price ' + Date.now() % 1e5, 50)</script>"),
  CAROUSEL(
      """
      <style>@keyframes turn { to { translate: -900px } }</style>
      <div style=overflow:hidden><div style="white-space:nowrap;animation:turn 6s linear infinite">%s</div></div>"""
          .formatted("<button style=width:300px;height:200px>Offer</button>".repeat(6))),
  VIDEO(
      """
      <canvas id=c width=360 height=200></canvas><script>(function draw(time) {
        Object.assign(c.getContext('2d'), {fillStyle: `hsl(${time} 50% 50%)`}).fillRect(0, 0, 360, 200);
        requestAnimationFrame(draw);
      })(0)</script>""");

  private static final Rect STAGE = new Rect(0, 600, 1080, 600);
  private final String html;

  Scene(String html) {
    this.html = html;
  }

  String page() {
    return """
        <!doctype html><meta name=viewport content="width=device-width"><p id=o>Count</p>
        <button onclick="o.textContent += 'I'">Next</button><h2>Today</h2>"""
        + html;
  }

  /** An Android phone that shows this scene. */
  MockHub phone() {
    MockHub hub = new MockHub();
    Supplier<String> source = () -> source(hub.commands("POST (.*/click|/actions)").size());
    hub.on("GET /source", command -> MockHub.value(source.get()));
    return hub.on(
        "GET /screenshot",
        command -> {
          BufferedImage image = DrawnScreen.of(source.get());
          if (this == VIDEO) {
            DrawnScreen.fill(image, STAGE, (int) System.currentTimeMillis());
          }
          return MockHub.value(MockHub.png(image));
        });
  }

  private String source(int taps) {
    int moved = (int) (System.currentTimeMillis() / 3 % 100_000);
    String moving =
        switch (this) {
          case TICKER -> view("TextView", "Price " + moved, new Rect(100, 800, 800, 100));
          case CAROUSEL ->
              IntStream.range(0, 3)
                  .mapToObj(
                      card ->
                          view(
                              "Button",
                              "Offer " + (char) ('A' + (moved / 540 + card) % 26),
                              new Rect(card * 540 - moved % 540, 600, 540, 400)
                                  .intersection(STAGE)))
                  .collect(Collectors.joining());
          case STILL, VIDEO -> "";
        };
    return Synthetic.android(
        view("TextView", "Count" + "I".repeat(taps), new Rect(100, 200, 800, 100)),
        view("TextView", "Today", new Rect(100, 400, 800, 100)),
        moving,
        view("Button", "Next", new Rect(100, 2000, 800, 150)));
  }

  private static String view(String kind, String text, Rect box) {
    String attributes =
        Synthetic.attribute("text", text) + " clickable=\"" + kind.equals("Button") + "\"";
    return Synthetic.view(kind, attributes, box.x(), box.y(), box.width(), box.height());
  }

  /** Times taps on Next, after three in which the session can see what moves. */
  static Samples taps(ServerProcess server, int count) {
    Runnable tap =
        () ->
            assertThat(
                    server.call("act", "{'steps':[{'action':'tap','target':'Next'}]}").ok().list())
                .contains("CountI");
    Samples times = new Samples();
    for (int i = -3; i < count; i++) {
      (i < 0 ? new Samples() : times).time(tap);
    }
    return times;
  }

  /** The slowest moving scene against the still one. */
  static Row against(String where, Map<Scene, Double> times) {
    Scene worst =
        Stream.of(TICKER, CAROUSEL, VIDEO).max(Comparator.comparing(times::get)).orElseThrow();
    String detail =
        Stream.of(values())
            .map(scene -> Spelling.snake(scene) + " " + Row.number(times.get(scene)))
            .collect(Collectors.joining(", ", "", " ms"));
    return Row.atMost(
        "A tap on a moving screen against a still one, " + where,
        times.get(worst) / times.get(STILL),
        1.5,
        "×",
        detail);
  }
}
