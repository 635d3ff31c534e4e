package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * Sends a command in the form that this server accepts. The oldest form goes first, because Kobiton
 * records only those; Appium 3 has removed some of them. The next is tried only when the server
 * says that it lacks one, and the answer is kept for the session.
 */
public final class CommandFallback {
  private final Wire wire;
  private final Map<String, Integer> firstNotLacking = new HashMap<>();

  /** One way to send a command. */
  @FunctionalInterface
  public interface Form extends Supplier<JsonNode> {}

  public CommandFallback(Wire wire) {
    this.wire = wire;
  }

  /**
   * Sends the first form that the server supports. {@code purpose} completes "This server has no
   * command to …", and is the key under which the choice is remembered.
   */
  public JsonNode send(String purpose, Form... forms) {
    List<Form> known = List.of(forms);
    for (int i = firstNotLacking.getOrDefault(purpose, 0); i < known.size(); i++) {
      try {
        return known.get(i).get();
      } catch (DriverFailure failure) {
        if (!failure.lacksCommand()) {
          throw failure;
        }
        firstNotLacking.put(purpose, i + 1);
      }
    }
    throw Failure.unsupported(
        "This server has no command to " + purpose + ".",
        "Reach the goal with another step, or send the server's own command with raw.");
  }

  public Form get(String path) {
    return () -> wire.get(path);
  }

  public Form post(String path, Map<String, ?> body) {
    return () -> wire.post(path, Json.tree(body));
  }

  /** A {@code mobile:} command that acts. */
  public Form mobile(String command, Map<String, ?> arguments) {
    return () ->
        wire.post("/execute/sync", Wire.script("mobile: " + command, Json.tree(arguments)));
  }

  /** A {@code mobile:} command that only reads. */
  public Form mobileQuery(String command, Map<String, ?> arguments) {
    return () ->
        wire.query("/execute/sync", Wire.script("mobile: " + command, Json.tree(arguments)));
  }
}
