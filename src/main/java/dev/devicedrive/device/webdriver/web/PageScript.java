package dev.devicedrive.device.webdriver.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.device.webdriver.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A script that runs in the page, joined from resource files. Data goes only in its arguments. */
public final class PageScript {
  static final String PATH = "/execute/sync";

  static final PageScript READ =
      new PageScript(
          "dom", "geometry", "meaning", "controls", "places", "walk", "lines", "aim", "read");
  static final PageScript SOURCE = new PageScript("dom", "geometry", "meaning", "source");
  static final PageScript SCROLL =
      new PageScript("dom", "geometry", "meaning", "controls", "scrollers", "scroll");
  static final PageScript ROW = new PageScript("dom", "geometry", "under", "row");
  static final PageScript DRAGGABLE = new PageScript("dom", "geometry", "under", "draggable");
  static final PageScript EVENTS = new PageScript("dom", "geometry", "under", "events");
  static final PageScript LETTER = new PageScript("dom", "geometry", "under", "letter");
  static final PageScript FIND = new PageScript("dom", "find");
  static final PageScript CHOOSER = new PageScript("chooser");
  static final PageScript FILL = new PageScript("fill");
  static final PageScript REFILL = new PageScript("refill");
  static final PageScript OPTION = new PageScript("option");
  static final PageScript ORIGIN = new PageScript("origin");
  static final PageScript APPROACH = new PageScript("dom", "geometry", "scrollers", "approach");

  /** Asynchronous: it takes a callback as its last argument. */
  public static final PageScript MEASURE =
      new PageScript("dom", "geometry", "scrollers", "measure");

  private final Lazy<String> text;

  private PageScript(String... files) {
    text =
        new Lazy<>(() -> Stream.of(files).map(PageScript::load).collect(Collectors.joining("\n")));
  }

  /** The body of a request to {@link #PATH}. */
  public ObjectNode with(Object... arguments) {
    return Wire.script(text.get(), Stream.of(arguments).map(Json::tree).toArray(JsonNode[]::new));
  }

  /**
   * The body of a request to {@link BrowserControls#DEVTOOLS}, where a script can see listeners.
   */
  ObjectNode inDevTools(boolean argument) {
    return BrowserControls.command(
        "Runtime.evaluate",
        Json.object()
            .put("expression", "(function () {\n" + text.get() + "\n})(" + argument + ")")
            .put("includeCommandLineAPI", true)
            .put("returnByValue", true));
  }

  /** The file without its comment lines and indentation, since it is sent with every read. */
  private static String load(String file) {
    try (InputStream in =
        Objects.requireNonNull(PageScript.class.getResourceAsStream(file + ".js"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(String::strip)
          .filter(line -> Stream.of("//", "/*", "*").noneMatch(line::startsWith))
          .filter(line -> !line.isEmpty())
          .collect(Collectors.joining("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
