package dev.devicedrive.session.execute;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.device.webdriver.DeviceControls;
import dev.devicedrive.device.webdriver.Key;
import dev.devicedrive.session.read.SettleWait;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The steps that have no target. */
final class DeviceCommands {
  private static final String DEGREES = "([-+]?\\d{1,3}(?:\\.\\d+)?)";
  private static final Pattern LOCATION = Pattern.compile(DEGREES + "\\s*,\\s*" + DEGREES);

  private enum Orientation {
    PORTRAIT,
    LANDSCAPE
  }

  private DeviceCommands() {}

  static StepHandler parse(Action action, Fields fields) {
    return switch (action) {
      case KEY -> key(choice(fields, Key.class));
      case BACK -> new GoingBack();
      case HIDE_KEYBOARD -> execution -> new KeyboardAvoidance(execution).hide();
      case OPEN_URL -> openUrl(fields.requiredText("text"));
      case LAUNCH_APP -> withText(fields, DeviceControls::launchApp);
      case TERMINATE_APP -> withText(fields, DeviceControls::terminateApp);
      case ROTATE -> rotate(choice(fields, Orientation.class));
      case ALERT -> new AlertAnswer(fields.requiredText("text"));
      case CONTEXT -> context(fields.text("text"));
      case SET_LOCATION -> setLocation(fields.requiredText("text"));
      default -> throw new IllegalArgumentException(action + " has a target or a deed of its own");
    };
  }

  /** Only Android has a Back key. */
  private static StepHandler key(Key key) {
    return execution -> {
      if (key == Key.BACK && execution.context().driver().kind().device() != Platform.ANDROID) {
        new GoingBack().perform(execution);
      } else {
        controls(execution).press(key);
        execution.finish(SettleWait.FULL);
      }
    };
  }

  private static StepHandler openUrl(String url) {
    if (!url.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:.*")) {
      throw Failure.badInput(
          "The URL has no scheme.", "Give all of it, such as https://example.com/.");
    }
    return settling(execution -> execution.context().driver().openUrl(execution.screen(), url));
  }

  private static StepHandler withText(Fields fields, BiConsumer<DeviceControls, String> command) {
    String text = fields.requiredText("text");
    return settling(execution -> command.accept(controls(execution), text));
  }

  private static StepHandler rotate(Orientation orientation) {
    return settling(execution -> controls(execution).rotate(orientation == Orientation.LANDSCAPE));
  }

  /** With no name, it lists the contexts. */
  private static StepHandler context(Optional<String> name) {
    return name.isEmpty()
        ? execution -> execution.answer(Json.tree(execution.context().driver().contexts()))
        : settling(execution -> execution.context().driver().switchTo(name.get()));
  }

  private static StepHandler setLocation(String text) {
    Matcher place = LOCATION.matcher(text);
    boolean numbers = place.matches();
    double latitude = numbers ? Double.parseDouble(place.group(1)) : 0;
    double longitude = numbers ? Double.parseDouble(place.group(2)) : 0;
    if (!numbers || Math.abs(latitude) > 90 || Math.abs(longitude) > 180) {
      throw Failure.badInput(
          "The location is not a latitude (-90 to 90) and a longitude (-180 to 180).",
          "Write it as 48.85,2.35.");
    }
    return settling(execution -> controls(execution).setLocation(latitude, longitude));
  }

  private static StepHandler settling(Consumer<StepExecution> command) {
    return execution -> {
      command.accept(execution);
      execution.finish(SettleWait.FULL);
    };
  }

  private static DeviceControls controls(StepExecution execution) {
    return execution.context().driver().controls();
  }

  private static <E extends Enum<E>> E choice(Fields fields, Class<E> type) {
    return fields.choice("text", type).orElseThrow(() -> Fields.missing("text"));
  }
}
