package dev.devicedrive.webdriver.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Utf8;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Fingerprints;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Selector;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.webdriver.DriverFailure;
import dev.devicedrive.webdriver.Key;
import dev.devicedrive.webdriver.Stroke;
import dev.devicedrive.webdriver.Surface;
import dev.devicedrive.webdriver.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A native app. Elements are operated by selector where one is unique, since Kobiton records those.
 */
public final class AppSurface implements Surface {
  private static final int SELECTORS_TRIED = 2;

  private final Wire wire;
  private final Forms forms;
  private final Phone phone;
  private @Nullable Typed lastTyped;
  private @Nullable Read lastRead;

  private record Read(String source, Screen screen) {}

  private record Typed(String elementId, boolean focused) {}

  public AppSurface(Wire wire, Forms forms, Phone phone) {
    this.wire = wire;
    this.forms = forms;
    this.phone = phone;
  }

  @Override
  public Screen read() {
    return parse(wire.source());
  }

  /** Most reads of a step bring the source of the read before, which is then not parsed again. */
  public Screen parse(Utf8 source) {
    if (lastRead == null || !lastRead.source().equals(source.text())) {
      lastRead = new Read(source.text(), AppReader.read(source));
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
    boolean focused = found.isEmpty() || (field != null && field.is(State.FOCUSED));
    if (found.isEmpty() && field != null) {
      touch(Stroke.tap(field.touch()));
    }
    Optional<String> target = found.or(this::focusedElement);
    if (target.isEmpty()) {
      int held = field == null ? 0 : field.value().length();
      phone.typeKeys("\b".repeat(held) + text, sensitive);
      return;
    }
    wire.post(Wire.elementPath(target.get(), "clear"), Json.object());
    if (!text.isEmpty()) {
      enter(target.get(), text, sensitive);
    }
    lastTyped = new Typed(target.get(), focused);
  }

  @Override
  public void submit(Screen screen) {
    Typed typed = lastTyped;
    if (typed != null && phone instanceof Phone.Ios) {
      enter(typed.elementId(), "\n", false);
      return;
    }
    // Android sets a field's text without focusing it, and Enter goes to whatever has the focus.
    if (typed != null && !typed.focused()) {
      click(typed.elementId());
    }
    phone.press(Key.ENTER);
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
    touch(Scrolls.page(screen, container, direction));
  }

  @Override
  public void approach(Screen screen, Element element) {
    touch(Scrolls.toward(screen, element));
  }

  @Override
  public void touch(List<Stroke> strokes) {
    wire.post("/actions", Stroke.body(strokes));
  }

  @Override
  public void back(Screen screen) {
    wire.post("/back", Json.object());
  }

  @Override
  public void openUrl(Screen screen, String url) {
    Map<String, String> link = Map.of("url", url);
    forms.send("open a URL", forms.post("/url", link), forms.mobile("deepLink", link));
  }

  @Override
  public void answerAlert(boolean accept) {
    String answer = accept ? "accept" : "dismiss";
    forms.send(
        answer + " an alert",
        forms.post("/alert/" + answer, Map.of()),
        forms.post("/" + answer + "_alert", Map.of()));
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
    List<Selector> selectors = screen.source().selectors(element);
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
