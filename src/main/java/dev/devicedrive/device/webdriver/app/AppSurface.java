package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Stroke;
import dev.devicedrive.device.webdriver.Surface;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.step.Key;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A native app. Elements are operated by selector where one is unique, since Kobiton records those.
 */
public final class AppSurface implements Surface {
  private static final int SELECTORS_TRIED = 2;
  private static final int KEYCODE_N = 42;

  private final Wire wire;
  private final CommandFallback forms;
  private final PhoneControls phone;
  private final boolean findsElements;

  /** The driver's id of the field that was last typed in. */
  private @Nullable String lastTyped;

  private @Nullable Read lastRead;

  private record Read(String source, Screen screen) {}

  /**
   * Without {@code findsElements}, elements are operated by touch alone. That is needed in a web
   * context, where find commands search the page.
   */
  public AppSurface(Wire wire, CommandFallback forms, PhoneControls phone, boolean findsElements) {
    this.wire = wire;
    this.forms = forms;
    this.phone = phone;
    this.findsElements = findsElements;
  }

  @Override
  public Screen read() {
    return parse(wire.source());
  }

  /**
   * Parses the source. Most reads during a step return the same source as the last, whose result is
   * then reused.
   */
  public Screen parse(String source) {
    if (lastRead == null || !lastRead.source().equals(source)) {
      lastRead = new Read(source, AppReader.read(source));
      phone.saw(lastRead.screen());
    }
    return lastRead.screen();
  }

  @Override
  public void tap(Screen screen, Element element) {
    Optional<String> found = clickLandsWell(element) ? find(screen, element) : Optional.empty();
    found.ifPresentOrElse(this::click, () -> touch(Stroke.tap(element.touch())));
  }

  @Override
  public void type(Screen screen, @Nullable Element field, String text, boolean sensitive) {
    lastTyped = null;
    Optional<String> found = field == null ? Optional.empty() : find(screen, field);
    if (found.isEmpty() && field != null && !field.is(State.FOCUSED)) {
      touch(Stroke.tap(field.touch()));
    }
    Optional<String> target = findsElements ? found.or(this::focusedElement) : Optional.empty();
    if (target.isEmpty()) {
      int held = field == null ? 0 : screen.source().heldLength(field).orElse(0);
      phone.typeKeys("\b".repeat(held) + text, sensitive);
      return;
    }
    String id = target.get();
    wire.post(Wire.elementPath(id, "clear"), Json.object());
    if (phone instanceof AndroidControls android && text.endsWith("\\n")) {
      // UiAutomator2 takes that ending for the Enter key, so the n goes by itself. The driver
      // appends to what a field shows, which for a password is its dots.
      enter(id, text.substring(0, text.length() - 1), sensitive);
      if (field == null || field.role() == Role.PASSWORD) {
        android.pressCode(KEYCODE_N);
      } else {
        enter(id, "n", sensitive);
      }
    } else if (!text.isEmpty()) {
      enter(id, text, sensitive);
    }
    lastTyped = id;
  }

  @Override
  public void submit(Screen screen) {
    if (lastTyped != null && phone instanceof IosControls) {
      enter(lastTyped, "\n", false);
    } else {
      phone.press(Key.ENTER);
    }
  }

  @Override
  public boolean setSlider(Screen screen, Element slider, String value) {
    boolean takesValues =
        phone instanceof AndroidControls || slider.place().kind().endsWith("Slider");
    Optional<String> found = takesValues ? find(screen, slider) : Optional.empty();
    try {
      found.ifPresent(id -> enter(id, value, false));
      return found.isPresent();
    } catch (DriverFailure failure) {
      if (failure.code() != ErrorCode.NOT_INTERACTABLE) {
        throw failure;
      }
      return false;
    }
  }

  @Override
  public boolean select(Screen screen, Element element, String option) {
    if (!element.place().kind().endsWith("PickerWheel")) {
      return false;
    }
    String wheel =
        find(screen, element)
            .orElseThrow(
                () ->
                    new Failure(
                        ErrorCode.NOT_INTERACTABLE,
                        "No selector finds only this picker wheel. Nothing was sent.",
                        "Turn it with swipe."));
    enter(wheel, option, false);
    return true;
  }

  @Override
  public void scroll(Screen screen, @Nullable Element container, Direction direction) {
    touch(scrolls(screen).page(container, direction));
  }

  @Override
  public List<Element> scrollers(Screen screen, Direction direction) {
    return new Scrollers(screen).along(direction);
  }

  @Override
  public void approach(Screen screen, Element element) {
    touch(scrolls(screen).toward(element));
  }

  @Override
  public boolean raise(Screen screen, Element element, Rect clear) {
    Optional<List<Stroke>> drag =
        new ScrollGestures(screen, clear).raising(element, phone instanceof IosControls);
    drag.ifPresent(this::touch);
    return drag.isPresent();
  }

  @Override
  public void touchTogether(List<List<Stroke>> fingers) {
    wire.post("/actions", Stroke.body(fingers));
  }

  @Override
  public void back(Screen screen) {
    wire.post("/back", Json.object());
  }

  @Override
  public void openUrl(Screen screen, String url) {
    phone.openUrl(url);
  }

  private ScrollGestures scrolls(Screen screen) {
    return new ScrollGestures(screen, phone.clearOfKeyboard(screen));
  }

  /** A driver clicks the centre, which may be hidden or belong to a control inside the element. */
  private static boolean clickLandsWell(Element element) {
    Point centre = element.bounds().centre();
    return element.role() == Role.SWITCH
        || element.bounds().isEmpty()
        || Math.hypot(centre.x() - element.touch().x(), centre.y() - element.touch().y()) <= 2;
  }

  private void click(String elementId) {
    wire.post(Wire.elementPath(elementId, "click"), Json.object());
  }

  private void enter(String elementId, String text, boolean sensitive) {
    wire.send(
        "POST", Wire.elementPath(elementId, "value"), Json.object().put("text", text), sensitive);
  }

  /**
   * The driver's id for the element. Empty where only its position will do, which is then known to
   * be current.
   */
  private Optional<String> find(Screen screen, Element element) {
    List<Selector> selectors = findsElements ? screen.source().selectors(element) : List.of();
    for (Selector selector : selectors.subList(0, Math.min(selectors.size(), SELECTORS_TRIED))) {
      try {
        return Optional.of(Wire.elementId(wire.query("/element", Json.tree(selector))));
      } catch (DriverFailure failure) {
        if (failure.code() != ErrorCode.NOT_FOUND && !failure.error().equals("invalid selector")) {
          throw failure;
        }
        if (!Fingerprints.still(screen, read())) {
          throw new Failure(
              ErrorCode.STALE_REF,
              "The screen changed just before the action. Nothing was sent.",
              "Look at the screen and choose again.");
        }
      }
    }
    return Optional.empty();
  }

  /** Empty where the server cannot tell. */
  private Optional<String> focusedElement() {
    try {
      return Optional.of(
          Wire.elementId(
              forms.send(
                  "find the focus",
                  () -> wire.query("/element/active", Json.object()),
                  forms.get("/element/active"))));
    } catch (Failure failure) {
      return switch (failure.code()) {
        case UNSUPPORTED -> Optional.empty();
        case NOT_FOUND ->
            throw new Failure(
                ErrorCode.NOT_FOUND,
                "No field has the focus. Nothing was typed.",
                "Name the field with ref or target.");
        default -> throw failure;
      };
    }
  }
}
