package dev.devicedrive.device.webdriver.dialect;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.step.RawStep;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Sends the command of a {@code raw} step. */
public final class RawCommand {
  /** The standard's commands. Chrome's own can read local files and start other programs. */
  private static final Set<String> SAFE_IN_A_LOCAL_BROWSER =
      Set.of(
          "actions",
          "alert",
          "back",
          "cookie",
          "element",
          "elements",
          "execute",
          "forward",
          "frame",
          "print",
          "refresh",
          "screenshot",
          "shadow",
          "source",
          "timeouts",
          "title",
          "url",
          "window");

  private static final Pattern SEND_KEYS = Pattern.compile("(?i)(/element/[^/]+/)value/*");

  private RawCommand() {}

  /** Sends it, at most once unless it only reads, and returns the driver's value. */
  public static JsonNode send(RawStep step, Driver driver, boolean sensitive) {
    if (driver.kind().local()) {
      keepOffThisMachine(step);
    }
    if (driver.platform() == Platform.WEB && typesIntoFileInput(step, driver)) {
      throw Failure.badInput(
          "This is a file input, and a typed path could give the page any file of the driver's machine.",
          "Use upload, with a file of the workspace as path.");
    }
    if (step.onlyReads()) {
      return driver.wire().get(step.path());
    }
    JsonNode value =
        driver
            .wire()
            .send(
                step.method().name(),
                step.path(),
                step.method() == RawStep.Method.POST ? step.body() : null,
                sensitive);
    if (step.path().endsWith("/context")) {
      Json.text(step.body().path("name")).ifPresent(driver::noteContext);
    }
    return value;
  }

  private static void keepOffThisMachine(RawStep step) {
    String path = step.path();
    String command = path.split("/", -1)[1];
    if (path.contains("%")
        || !(SAFE_IN_A_LOCAL_BROWSER.contains(command) || path.startsWith("/se/log"))) {
      throw refusal("takes only standard WebDriver commands");
    }
    if (command.equals("url")
        && !step.onlyReads()
        && !step.body().path("url").asString("").matches("(?is)https?://.*")) {
      throw refusal("opens only http and https");
    }
  }

  private static boolean typesIntoFileInput(RawStep step, Driver driver) {
    Matcher keys = SEND_KEYS.matcher(step.path());
    return !step.onlyReads() && keys.matches() && driver.wire().isFileInput(keys.group(1));
  }

  private static Failure refusal(String rule) {
    return Failure.badInput(
        "Local Chrome %s, so that no file of this machine reaches a page or the model."
            .formatted(rule),
        "Serve what you need over http, and use the standard commands.");
  }
}
