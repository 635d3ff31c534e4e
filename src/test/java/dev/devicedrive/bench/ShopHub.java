package dev.devicedrive.bench;

import dev.devicedrive.testing.MockHub;
import java.awt.image.BufferedImage;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import mockwebserver3.MockResponse;

/** A hub in this process whose screen changes at every tap, in each session on its own. */
final class ShopHub implements AutoCloseable {
  private final MockHub hub = new MockHub();
  private final Map<String, MockResponse> sources = new ConcurrentHashMap<>();
  private final AtomicInteger taps = new AtomicInteger();

  /** {@code pageAfter} gives the page that follows a number of taps in all sessions together. */
  ShopHub(int elements, IntUnaryOperator pageAfter) {
    MockResponse first = MockHub.value(Catalogue.source(elements, 0, 0));
    hub.screenshot(screenshot());
    hub.on("GET /source", command -> sources.getOrDefault(session(command), first));
    hub.on(
        "POST (.*/click|/actions)",
        command -> {
          int tap = taps.incrementAndGet();
          String source = Catalogue.source(elements, pageAfter.applyAsInt(tap), tap);
          sources.put(session(command), MockHub.value(source));
          return MockHub.value(null);
        });
  }

  Map<String, String> environment() {
    return hub.environment();
  }

  @Override
  public void close() {
    hub.close();
  }

  private static String session(MockHub.Command command) {
    return command.request().getUrl().pathSegments().get(1);
  }

  /** A phone's size, with a band of noise that makes the PNG about 200 KB. */
  private static BufferedImage screenshot() {
    BufferedImage image = new BufferedImage(1080, 2400, BufferedImage.TYPE_INT_RGB);
    int[] noise = new Random(1).ints(1080 * 58).toArray();
    image.setRGB(0, 0, 1080, 58, noise, 0, 1080);
    return image;
  }
}
