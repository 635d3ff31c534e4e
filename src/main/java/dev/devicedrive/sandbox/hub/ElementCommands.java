package dev.devicedrive.sandbox.hub;

import dev.devicedrive.sandbox.app.Box;
import dev.devicedrive.sandbox.app.ControlSpec.Kind;
import dev.devicedrive.sandbox.app.PlacedControl;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import dev.devicedrive.sandbox.render.SourceElement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands below {@code /element/ID}. */
record ElementCommands(SimulatedPhone phone, Elements elements) {
  private static final String ATTRIBUTE = "GET /attribute/";
  private static final Map<String, String> ANDROID_ALIASES =
      Map.of(
          "contentDescription", "content-desc",
          "resourceId", "resource-id",
          "className", "class",
          "longClickable", "long-clickable");

  @Nullable Object run(String route, String id, Arguments body) {
    SourceElement node = elements.node(id);
    if (route.startsWith(ATTRIBUTE) && !route.endsWith("/focused")) {
      String name = route.substring(ATTRIBUTE.length());
      return node.attributes().get(ANDROID_ALIASES.getOrDefault(name, name));
    }
    return switch (route) {
      case ATTRIBUTE + "focused" -> String.valueOf(node.isFocused());
      case "GET /text" -> text(node);
      case "GET /name" -> node.tag();
      case "GET /rect", "GET /location", "GET /size" ->
          node.box().scaled(phone.screenState().display().driverScale());
      case "GET /displayed" -> !node.get("visible").equals("false");
      case "GET /enabled" -> node.get("enabled").equals("true");
      case "GET /selected" -> node.get("selected").equals("true");
      default -> {
        act(route, id, body);
        yield null;
      }
    };
  }

  /** Turns a picker wheel by one value. */
  void turn(Arguments arguments) {
    PlacedControl wheel = settable(elements.node(arguments.text("elementId", "element")));
    String order = arguments.text("order");
    if (wheel.kind() != Kind.SELECT || !List.of("next", "previous").contains(order)) {
      throw Arguments.invalid("A picker wheel and the order 'next' or 'previous' are required");
    }
    List<String> options = wheel.control().options();
    int index = options.indexOf(wheel.value()) + (order.equals("next") ? 1 : -1);
    if (index < 0 || index == options.size()) {
      throw Code.INVALID_ELEMENT_STATE.because("Picker wheel value has not been changed");
    }
    phone.choose(wheel, options.get(index));
  }

  /** Taps the middle of a box, and so whatever is on top there. */
  void tap(Box box) {
    phone.touch("tap", box.centerX(), box.centerY());
  }

  private void act(String route, String id, Arguments body) {
    switch (route) {
      case "POST /click" -> tap(revealed(id).box());
      case "POST /clear" -> phone.clear(field(settable(elements.node(id))));
      case "POST /value" -> {
        if (!body.json().has("text") && !body.json().has("value")) {
          throw Arguments.invalid("'text' is required");
        }
        String text = body.optional("text").orElseGet(() -> String.join("", body.texts("value")));
        setValue(settable(elements.node(id)), text);
      }
      default -> throw DriverError.unknownCommand(route);
    }
  }

  /** XCUITest scrolls to an element before it taps it. */
  private SourceElement revealed(String id) {
    SourceElement node = elements.node(id);
    PlacedControl widget = node.widget();
    Optional<PlacedControl> body = phone.screenState().body();
    if (isIos()
        && widget != null
        && phone.screenState().popup() == null
        && body.filter(b -> b.all().anyMatch(widget::equals))
            .filter(b -> !b.box().contains(node.box().centerX(), node.box().centerY()))
            .isPresent()) {
      phone.reveal(widget);
    }
    return elements.node(id);
  }

  private void setValue(PlacedControl widget, String text) {
    if (widget.kind() == Kind.SLIDER) {
      double number = text.matches("\\d{0,3}\\.?\\d{1,17}") ? Double.parseDouble(text) : -1;
      long percent = Math.round(isIos() ? number * 100 : number);
      if (percent < 0 || percent > 100) {
        throw Arguments.invalid("A slider's value must be from 0 to " + (isIos() ? 1 : 100));
      }
      phone.choose(widget, String.valueOf(percent));
    } else if (widget.kind() == Kind.SELECT && isIos()) {
      List<String> options = widget.control().options();
      if (!options.contains(text)) {
        throw Code.INVALID_ELEMENT_STATE.because(
            "Requested adjust to value '%s' which is not one of the possible values %s"
                .formatted(text, options));
      }
      phone.choose(widget, text);
    } else if (!isIos() && text.endsWith("\\n")) {
      // UiAutomator2 takes a final backslash and n for the Enter key.
      phone.type(field(widget), text.replace("\\n", "") + "\n");
    } else {
      phone.type(field(widget), Keys.plain(text));
    }
  }

  private PlacedControl settable(SourceElement node) {
    PlacedControl widget = node.widget();
    if (widget == null) {
      throw takesNoText();
    }
    if (phone.screenState().reachable().noneMatch(widget::equals)) {
      throw Code.ELEMENT_NOT_INTERACTABLE.because("A dialog is in front of the element");
    }
    return widget;
  }

  private static PlacedControl field(PlacedControl widget) {
    if (!widget.isField()) {
      throw takesNoText();
    }
    return widget;
  }

  private static DriverError takesNoText() {
    return Code.INVALID_ELEMENT_STATE.because("Cannot set the element's text: it is not editable");
  }

  private String text(SourceElement node) {
    if (!isIos()) {
      return node.get("text");
    }
    return node.get("value").isEmpty() ? node.get("label") : node.get("value");
  }

  private boolean isIos() {
    return phone.screenState().display().isIos();
  }
}
