package dev.devicedrive.device.webdriver.web;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Fills fields and chooses from native drop-downs. Elements are given by their WebDriver id. */
final class FormFields {
  private static final String BACKSPACE = "\uE003";
  private static final Map<String, String> FORMATS =
      Map.of(
          "date", "2031-12-24",
          "time", "18:30",
          "month", "2031-12",
          "week", "2031-W52",
          "datetime-local", "2031-12-24T18:30");

  private final Wire wire;
  private final Dom dom;

  private final boolean deletesFirst;

  /** {@code deletesFirst} is for a driver whose keys do not replace the selected text. */
  FormFields(Wire wire, Dom dom, boolean deletesFirst) {
    this.deletesFirst = deletesFirst;
    this.wire = wire;
    this.dom = dom;
  }

  /** Replaces the content of the field, or with null of whatever has the focus. */
  void fill(@Nullable String id, String text, boolean sensitive) {
    boolean byKeys = !text.isEmpty() && isTypable(text);
    String outcome = edit(id, byKeys ? null : text, sensitive);
    if (outcome.equals("picked")) {
      outcome = edit(id, text, sensitive);
    }
    switch (outcome) {
      case "done" -> {}
      case "keys" -> keys(id, text, sensitive);
      case "emptied" -> {
        keys(id, text, sensitive);
        refill(sensitive ? "" : text);
      }
      case "delete" -> press(id, BACKSPACE, false);
      case "file" -> removeFiles(id, text);
      default -> throw refusal(outcome);
    }
  }

  private void refill(String typed) {
    try {
      wire.post(PageScript.PATH, PageScript.REFILL.with(typed));
    } catch (DriverFailure pageMovedOn) {
      // The keys opened a dialog or another page, so the field did take them.
    }
  }

  /** As {@link #fill}, on a server that runs no scripts. */
  void fillWithoutScripts(@Nullable String field, String text, boolean sensitive) {
    String id = field != null ? field : Wire.elementId(wire.get("/element/active"));
    requireTypable(text);
    if (!text.isEmpty() && wire.isFileInput(Wire.elementPath(id, ""))) {
      throw noFiles();
    }
    wire.post(Wire.elementPath(id, "clear"), Json.object());
    if (!text.isEmpty()) {
      keys(id, text, sensitive);
    }
  }

  /** Chooses or removes the option, and returns its text. */
  String choose(String select, String option, boolean remove) {
    JsonNode found =
        wire.query(PageScript.PATH, PageScript.OPTION.with(Dom.reference(select), option));
    if (!found.has("option")) {
      throw ChoiceFailures.noOption(
          option, found.path("names").valueStream().map(it -> it.asString("")).toList());
    }
    if (found.path("disabled").asBoolean(false)) {
      throw new Failure(
          ErrorCode.NOT_INTERACTABLE,
          "The option " + Json.quote(option) + " is disabled.",
          "Choose another.");
    }
    if (remove && !found.path("multiple").asBoolean(false)) {
      throw ChoiceFailures.singleChoice();
    }
    if (found.path("selected").asBoolean(false) == remove) {
      dom.click(Wire.elementId(found.path("option")));
    }
    return found.path("name").asString(option);
  }

  void chooseWithoutScripts(String select, String option) {
    ObjectNode options = Json.object().put("using", "css selector").put("value", "option");
    List<String> names = new ArrayList<>();
    for (JsonNode found : wire.query(Wire.elementPath(select, "elements"), options)) {
      String id = Wire.elementId(found);
      String name = read(id, "text").strip();
      if (name.equalsIgnoreCase(option.strip())) {
        dom.click(id);
        requireSelected(id);
        return;
      }
      names.add(name);
    }
    throw ChoiceFailures.noOption(option, names);
  }

  private void requireSelected(String option) {
    boolean selected;
    try {
      selected = wire.get(Wire.elementPath(option, "selected")).asBoolean(false);
    } catch (DriverFailure failure) {
      selected = false;
    }
    if (!selected) {
      throw new Failure(
          ErrorCode.OUTCOME_UNKNOWN,
          "The option was clicked, but the page does not show it as chosen.",
          "Judge from a screenshot.");
    }
  }

  /**
   * Whether the text can go as keys. WebDriver reads control and private-use characters as Enter,
   * Tab and the like, and chromedriver refuses those beyond 16 bits.
   */
  private static boolean isTypable(String text) {
    return text.chars().allMatch(c -> !Character.isISOControl(c) && (c < 0xD800 || c > 0xF8FF));
  }

  private static void requireTypable(String text) {
    if (!isTypable(text)) {
      throw Failure.unsupported(
          "Emoji, line breaks and private characters need a script, which cannot run here.",
          "Type the text without them; the key step presses Enter.");
    }
  }

  private String edit(@Nullable String id, @Nullable String text, boolean sensitive) {
    ObjectNode script =
        PageScript.FILL.with(
            id == null ? NullNode.getInstance() : Dom.reference(id),
            text == null ? NullNode.getInstance() : text,
            deletesFirst);
    return Json.text(wire.send("POST", PageScript.PATH, script, sensitive)).orElse("done");
  }

  private void keys(@Nullable String id, String text, boolean sensitive) {
    requireTypable(text);
    press(id, text, sensitive);
  }

  /** Sends keys to the element, which takes the focus, or with null to whatever has it. */
  void press(@Nullable String id, String text, boolean sensitive) {
    if (id == null) {
      wire.send("POST", "/actions", Wire.keyActions(text), sensitive);
    } else {
      ObjectNode body = Json.object().put("text", text);
      body.putArray("value").add(text);
      wire.send("POST", Wire.elementPath(id, "value"), body, sensitive);
    }
  }

  /** A typed path would give the page any file of the driver's machine. */
  private void removeFiles(@Nullable String id, String text) {
    if (!text.isEmpty()) {
      throw noFiles();
    }
    if (id == null) {
      throw refusal("no field");
    }
    wire.post(Wire.elementPath(id, "clear"), Json.object());
  }

  private String read(String id, String what) {
    return Json.text(wire.get(Wire.elementPath(id, what))).orElse("");
  }

  private static Failure noFiles() {
    return Failure.unsupported(
        "This is a file input, which takes no typed path.",
        "Use upload, with a file of the workspace as path.");
  }

  private static Failure refusal(String outcome) {
    if (outcome.startsWith("format ")) {
      String example = FORMATS.getOrDefault(outcome.substring("format ".length()), "50");
      return Failure.badInput(
          "The field does not take text of this form. Nothing was typed.",
          "Write it like " + example + ".");
    }
    String why =
        switch (outcome) {
          case "read-only" -> "The field is read-only.";
          case "no focus" -> "The page does not let the field take the focus.";
          default -> "No field that takes text is the target or has the focus.";
        };
    return new Failure(
        ErrorCode.NOT_INTERACTABLE,
        why + " Nothing was typed.",
        "Name a text field. For a drop-down use select; else tap this one, which may open a picker.");
  }
}
