package dev.devicedrive.session;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.attribute;
import static dev.devicedrive.screen.Synthetic.ios;
import static dev.devicedrive.screen.Synthetic.view;
import static dev.devicedrive.screen.Synthetic.xcui;
import static dev.devicedrive.session.FingerPhone.button;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.testing.ToolResult;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code select}, and {@code tap} with {@code state}. */
class NativeChoosingTest extends OnFingerPhone {
  private static final List<String> TOPPINGS = List.of("Ham", "Olives");

  private final int[] wheels = {7, 15};
  private final Set<String> ticked = ConcurrentHashMap.newKeySet();
  private volatile boolean open;

  @ParameterizedTest
  @ValueSource(strings = {"20", "03", "59"})
  void aNumberWheelIsTurnedAndItsNeighbourIsNot(String minutes) {
    showTime(1);

    phone.act("{'action':'select','target':'minutes','text':'%s'}".formatted(minutes)).ok();

    assertThat(wheels).containsExactly(7, Integer.parseInt(minutes));
  }

  @Test
  void aWheelThatLacksTheValueIsPutBack() {
    showTime(5);

    ToolResult missed = phone.act("{'action':'select','target':'minutes','text':'17'}");

    assertThat(missed.error()).isEqualTo("NOT_FOUND");
    assertThat(missed.field("done")).isEqualTo("0");
    assertThat(wheels).containsExactly(7, 15);
  }

  @Test
  void anIosWheelThatIgnoresItsValueFailsTheStep() {
    phone.shows(() -> ios(xcui("PickerWheel", "name=\"colour\" value=\"Red\"", 0, 300, 402, 216)));

    assertThat(phone.act("{'action':'select','target':'colour','text':'Blue'}").field("message"))
        .contains("did not turn", "Red");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete_account", "select_all", "image_picker_delete"})
  void aPlainButtonIsNeverSetOff(String id) {
    phone.shows(
        () -> android(button("Go", new Rect(0, 0, 500, 100), "resource-id=\"app:id/" + id + "\"")));

    assertThat(phone.act("{'action':'select','target':'Go','text':'Yes'}").error())
        .isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.hub.actions()).isEmpty();
  }

  @Test
  void aDropDownThatKeepsItsOldValueFailsTheStep() {
    phone
        .onTap(point -> open = !open)
        .shows(
            () ->
                android(
                    open
                        ? button("Small", new Rect(0, 300, 500, 100))
                            + button("Large", new Rect(0, 400, 500, 100))
                        : view(
                            "Spinner",
                            "content-desc=\"Size\" text=\"Small\" clickable=\"true\"",
                            0,
                            0,
                            500,
                            100)));

    assertThat(phone.act("{'action':'select','target':'Size','text':'Large'}").field("message"))
        .contains("does not show", "Small");
  }

  @Test
  void aMultiSelectGainsAndLosesAnOptionAndOneThatIsThereIsNotTappedOff() {
    open = true;
    showToppings();

    phone
        .act(
            "{'action':'select','target':'toppings','text':'Ham'},{'action':'select','target':'toppings','text':'Olives'},{'action':'select','target':'toppings','text':'Ham'}")
        .ok();
    assertThat(ticked).containsOnly("Ham", "Olives");
    phone.act("{'action':'select','target':'toppings','text':'Ham','state':'unchecked'}").ok();
    assertThat(ticked).containsOnly("Olives");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Out of stock", "XL"})
  void aDropDownThatThenShowsOtherWordsIsNotDone(String after) {
    phone
        .onTap(point -> open = !open)
        .shows(
            () ->
                android(
                    open
                        ? button("Small", new Rect(0, 300, 500, 100))
                            + button("Large", new Rect(0, 400, 500, 100))
                        : view(
                            "Spinner",
                            "content-desc=\"Size\" clickable=\"true\" "
                                + attribute("text", phone.taps.isEmpty() ? "Small" : after),
                            0,
                            0,
                            500,
                            100)));

    ToolResult result = phone.act("{'action':'select','target':'Size','text':'Large'}");

    assertThat(result.error()).isEqualTo("OUTCOME_UNKNOWN");
    assertThat(result.field("done")).isEqualTo("0");
  }

  @ParameterizedTest
  @CsvSource({"100, 70, true", "10, 7, false", "10, 70%, true", "200, 70, false"})
  void aNumberIsTakenForAPercentageOnlyIfTheScreenShowsNoOtherRange(
      int most, String text, boolean done) {
    AtomicInteger percent = new AtomicInteger(50);
    phone
        .onTap(point -> percent.set((int) Math.round((point.x() - 30) / 9.4)))
        .shows(
            () ->
                android(
                    view(
                        "SeekBar",
                        "content-desc=\"Size\" text=\"%d%%\"".formatted(percent.get()),
                        0,
                        0,
                        1000,
                        100),
                    Synthetic.text("Guests: " + Math.round(percent.get() * most / 100.0), 200)));

    ToolResult result =
        phone.act("{'action':'select','target':'Size','text':'%s'}".formatted(text));

    assertThat(result.field("done")).isEqualTo(done ? "1" : "0");
  }

  @Test
  void aSliderThatShowsNoValueIsNotDone() {
    phone.shows(() -> android(view("SeekBar", "content-desc=\"Volume\"", 0, 0, 1000, 100)));

    assertThat(phone.act("{'action':'select','target':'Volume','text':'80%'}").error())
        .isEqualTo("OUTCOME_UNKNOWN");
  }

  @Test
  void aMultiSelectIsOpenedFirst() {
    showToppings();

    assertThat(phone.act("{'action':'select','role':'select','text':'Olives'}").ok().field("hint"))
        .contains("still open");
    assertThat(ticked).containsOnly("Olives");
  }

  @Test
  void aTapWithStateTapsOnlyIfNeeded() {
    open = true;
    showToppings();

    phone
        .act(
            "{'action':'tap','target':'Ham','state':'unchecked'},{'action':'tap','target':'Ham','state':'checked'},{'action':'tap','target':'Ham','state':'checked'}")
        .ok();

    assertThat(phone.taps).hasSize(1);
    assertThat(ticked).containsOnly("Ham");
  }

  @Test
  void aTapWithStateFailsWhereTheSwitchStaysAndIsNotSentToAButton() {
    phone.shows(
        () ->
            android(
                view("Switch", "text=\"Sync\" clickable=\"true\"", 0, 0, 500, 100),
                button("Pay", new Rect(0, 200, 500, 100))));

    assertThat(phone.act("{'action':'tap','target':'Sync','state':'checked'}").error())
        .isEqualTo("EXPECTATION_FAILED");
    assertThat(phone.act("{'action':'tap','target':'Pay','state':'checked'}").error())
        .isEqualTo("NOT_INTERACTABLE");
    assertThat(phone.taps).hasSize(1);
  }

  @Test
  void aChipThatIsOffIsTurnedOn() {
    phone
        .onTap(point -> open = true)
        .shows(
            () ->
                android(
                    button(
                        "Vegan",
                        new Rect(0, 0, 300, 100),
                        "checkable=\"true\" checked=\"" + open + "\"")));

    phone.act("{'action':'tap','target':'Vegan','state':'checked'}").ok();

    assertThat(open).isTrue();
  }

  private void showTime(int minuteStep) {
    phone
        .shows(
            () ->
                android(
                    wheel("hours", 100, wheels[0], 1),
                    wheel("minutes", 600, wheels[1], minuteStep)))
        .onTap(
            point -> {
              int wheel = point.x() < 550 ? 0 : 1;
              wheels[wheel] =
                  Math.floorMod(
                      wheels[wheel]
                          + Integer.signum(point.y() - 800) * (wheel == 0 ? 1 : minuteStep),
                      60);
            });
  }

  private static String wheel(String id, int x, int value, int step) {
    IntFunction<String> row = offset -> "%02d".formatted(Math.floorMod(value + offset * step, 60));
    return view(
        "NumberPicker",
        "scrollable=\"true\" resource-id=\"app:id/" + id + "\"",
        x,
        500,
        300,
        600,
        button(row.apply(-1), new Rect(x, 500, 300, 200)),
        view("EditText", attribute("text", row.apply(0)) + " clickable=\"true\"", x, 700, 300, 200),
        button(row.apply(1), new Rect(x, 900, 300, 200)));
  }

  private void showToppings() {
    phone
        .shows(
            () ->
                android(
                    open
                        ? view(
                            "ListView",
                            "resource-id=\"app:id/toppings\"",
                            0,
                            1000,
                            1080,
                            200,
                            TOPPINGS.stream()
                                .map(
                                    name ->
                                        view(
                                            "CheckBox",
                                            "text=\"%s\" clickable=\"true\" checked=\"%s\""
                                                .formatted(name, ticked.contains(name)),
                                            0,
                                            1000 + 100 * TOPPINGS.indexOf(name),
                                            1080,
                                            100))
                                .toArray(String[]::new))
                        : view("Spinner", "text=\"None\" clickable=\"true\"", 0, 0, 500, 100)))
        .onTap(
            point -> {
              if (open && !ticked.remove(TOPPINGS.get((point.y() - 1000) / 100))) {
                ticked.add(TOPPINGS.get((point.y() - 1000) / 100));
              }
              open = true;
            });
  }
}
