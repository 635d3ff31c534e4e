package dev.devicedrive.sandbox.app;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.devicedrive.core.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One build of the app, as {@code build-1.json} and a later build's patch on it describe it.
 *
 * @param stored the variables that the app keeps on the phone
 */
public record Shop(
    String start,
    Map<String, String> variables,
    Set<String> stored,
    Map<String, Page> screens,
    Map<String, Page> dialogs,
    List<Product> products) {
  public static final String APP_ID = "dev.devicedrive.shop";
  public static final String NAME = "Trail Shop";

  /** Something for sale, at a price in whole dollars. */
  public record Product(String name, int price) {}

  /** What a list repeats its body for. */
  public enum Rows {
    PRODUCTS,
    CART
  }

  /** The ways in which a page is awkward to automate, as pages of real apps are. */
  public enum Quirk {
    /** Its bar has a button where Back usually is, so iOS leaves it only by the edge swipe. */
    NO_BACK_BUTTON,
    /** It never stops moving, so a driver that waits for idleness waits in full. */
    ANIMATED,
    /** A drag does not close the keyboard; the body scrolls clear of it instead. */
    KEYBOARD_STAYS,
    /** A dialog that the system shows, not the app. */
    SYSTEM,
    /** On iOS its body is a web view. */
    WEB_VIEW
  }

  /**
   * A screen or dialog. The body scrolls; the bar, header and footer stay. Where there are {@code
   * rows}, the body is one row: the row itself, two lines and a button.
   *
   * @param link the last part of the deep link that opens it
   * @param then what happens by itself after {@code waitMs}
   */
  public record Page(
      String title,
      @Nullable String link,
      @Nullable String back,
      Map<String, ControlSpec> bar,
      Map<String, ControlSpec> header,
      Map<String, ControlSpec> body,
      Map<String, ControlSpec> footer,
      @Nullable Rows rows,
      int waitMs,
      List<Rule> then,
      Set<Quirk> quirks) {
    public Page {
      bar = requireNonNullElse(bar, Map.of());
      header = requireNonNullElse(header, Map.of());
      footer = requireNonNullElse(footer, Map.of());
      then = requireNonNullElse(then, List.of());
      quirks = requireNonNullElse(quirks, Set.of());
    }
  }

  public static Shop load(int build) {
    return patched(build == 1 ? Json.object() : read(build));
  }

  /** Build 1 with these changes. Objects are merged, and any other value is replaced. */
  public static Shop patched(JsonNode changes) {
    ObjectNode json = read(1);
    patch(json, changes);
    return Json.MAPPER.treeToValue(json, Shop.class);
  }

  Page screen(String name) {
    return requireNonNull(screens.get(name), name);
  }

  Page dialog(String name) {
    return requireNonNull(dialogs.get(name), name);
  }

  /** A section's controls in their order; one with no id of its own takes its name. */
  static List<ControlSpec> controls(Map<String, ControlSpec> section) {
    return section.entrySet().stream()
        .map(entry -> entry.getValue().named(entry.getKey()))
        .sorted(Comparator.comparingInt(ControlSpec::order))
        .toList();
  }

  private static void patch(ObjectNode target, JsonNode changes) {
    for (Map.Entry<String, JsonNode> change : changes.properties()) {
      if (target.get(change.getKey()) instanceof ObjectNode inner) {
        patch(inner, change.getValue());
      } else {
        target.set(change.getKey(), change.getValue());
      }
    }
  }

  private static ObjectNode read(int build) {
    try (InputStream in = Shop.class.getResourceAsStream("build-" + build + ".json")) {
      return (ObjectNode) Json.MAPPER.readTree(requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
