package dev.devicedrive.sandbox.hub;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.sandbox.app.ScreenState;
import dev.devicedrive.sandbox.app.Shop;
import dev.devicedrive.sandbox.app.SimulatedPhone;
import dev.devicedrive.sandbox.hub.DriverError.Code;
import dev.devicedrive.sandbox.render.SourceElement;
import dev.devicedrive.sandbox.render.TreeSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds elements, and keeps their ids for as long as they are on the screen they were found on. */
final class Elements {
  static final String W3C_KEY = "element-6066-11e4-a52e-4f735466cecf";

  private record View(
      ScreenState screenState,
      TreeSettings settings,
      SourceElement root,
      Lazy<String> source,
      Lazy<XPathIndex> index) {}

  private final SimulatedPhone phone;
  private final SessionSettings settings;
  private final boolean jsonwp;
  private final Map<String, String> keysById = new HashMap<>();
  private final Map<String, String> idsByKey = new HashMap<>();
  private long generation;
  private long issued;
  private @Nullable View view;

  Elements(SimulatedPhone phone, SessionSettings settings, boolean jsonwp) {
    this.settings = settings;
    this.phone = phone;
    this.jsonwp = jsonwp;
  }

  String source() {
    return view().source().get();
  }

  /** References to what a locator finds, below a parent or on the whole screen. */
  List<JsonNode> find(@Nullable String parentId, String using, String value) {
    SourceElement parent = parentId == null ? view().root() : node(parentId);
    List<SourceElement> found =
        using.equals("xpath")
            ? view().index().get().select(parent, value)
            : parent.all().skip(1).filter(matcher(using, value)).toList();
    return found.stream().map(this::reference).toList();
  }

  JsonNode active() {
    return view()
        .root()
        .all()
        .filter(SourceElement::isFocused)
        .findFirst()
        .map(this::reference)
        .orElseThrow(() -> Code.NO_SUCH_ELEMENT.because("No element has the focus"));
  }

  SourceElement node(String id) {
    SourceElement root = view().root();
    String key = keysById.get(id);
    return root.all()
        .filter(node -> node.key().equals(key))
        .findFirst()
        .orElseThrow(
            () ->
                Code.STALE_ELEMENT_REFERENCE.because(
                    "The element '" + id + "' does not exist in DOM anymore"));
  }

  private Predicate<SourceElement> matcher(String using, String value) {
    boolean ios = phone.screenState().display().isIos();
    String fullId =
        value.contains(":id/") ? value : phone.screenState().foreground() + ":id/" + value;
    return switch (using) {
      case "accessibility id" -> node -> node.get(ios ? "name" : "content-desc").equals(value);
      case "id" ->
          node -> ios ? node.get("name").equals(value) : node.get("resource-id").equals(fullId);
      case "class name" -> node -> node.tag().equals(value);
      case "css selector" -> {
        if (!value.matches("#[\\w-]+")) {
          throw Code.INVALID_SELECTOR.because("The sandbox reads only CSS of the form #id");
        }
        yield matcher("id", value.substring(1));
      }
      default ->
          throw Code.INVALID_SELECTOR.because(
              "Locator Strategy '" + using + "' is not supported for this session");
    };
  }

  private JsonNode reference(SourceElement node) {
    String id =
        idsByKey.computeIfAbsent(node.key(), key -> new UUID(generation, ++issued).toString());
    keysById.put(id, node.key());
    ObjectNode json = Json.object().put("ELEMENT", id);
    return jsonwp ? json : json.put(W3C_KEY, id);
  }

  private View view() {
    ScreenState screenState = phone.screenState();
    if (screenState.display().isIos() && phone.apps().hasCrashed()) {
      throw Code.INVALID_ELEMENT_STATE.because(
          "The application under test with bundle id '%s' is not running, possibly crashed"
              .formatted(Shop.APP_ID));
    }
    if (generation != phone.generation()) {
      generation = phone.generation();
      keysById.clear();
      idsByKey.clear();
    }
    TreeSettings shape = settings.tree();
    if (view == null || !view.screenState().equals(screenState) || !view.settings().equals(shape)) {
      SourceElement root = SourceElement.of(screenState, shape);
      SourceElement reported =
          shape.visibility() || !screenState.display().isIos() ? root : root.without("visible");
      view =
          new View(
              screenState,
              shape,
              root,
              new Lazy<>(reported::toXml),
              new Lazy<>(() -> new XPathIndex(root)));
    }
    return view;
  }
}
