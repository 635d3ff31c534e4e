package dev.devicedrive.step;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Spelling;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The values of a step's {@code action}: for each, its parser, whether it takes a target, and its
 * other fields.
 */
public enum Action {
  TAP(TapStep::parse, true, "state"),
  DOUBLE_TAP(DoubleTapStep::parse, true),
  LONG_PRESS(LongPressStep::parse, true, "durationMs"),
  CLEAR(ClearStep::parse, true),
  TYPE(TypeStep::parse, true, "text", "secret", "submit"),
  SELECT(SelectStep::parse, true, "text", "state"),
  SCROLL(ScrollStep::parse, true, "direction"),
  SCROLL_TO(ScrollToStep::parse, true, "direction"),
  SWIPE(SwipeStep::parse, true, "toX", "toY", "direction", "durationMs"),
  DRAG(DragStep::parse, true, "to", "toX", "toY", "direction", "durationMs"),
  PINCH(PinchStep::parse, true, "direction", "durationMs"),
  GESTURE(GestureStep::parse, false, "body"),
  KEY(KeyStep::parse, false, "text"),
  BACK(fields -> new BackStep(), false),
  HIDE_KEYBOARD(fields -> new HideKeyboardStep(), false),
  OPEN_URL(OpenUrlStep::parse, false, "text"),
  LAUNCH_APP(LaunchAppStep::parse, false, "text"),
  TERMINATE_APP(TerminateAppStep::parse, false, "text"),
  ROTATE(RotateStep::parse, false, "text"),
  CONTEXT(ContextStep::parse, false, "text"),
  ALERT(AlertStep::parse, false, "text"),
  SET_LOCATION(SetLocationStep::parse, false, "text"),
  UPLOAD(UploadStep::parse, true, "path"),
  SET_PERMISSION(SetPermissionStep::parse, false, "text", "state"),
  SET_CLIPBOARD(SetClipboardStep::parse, false, "text", "secret"),
  GET_CLIPBOARD(fields -> new GetClipboardStep(), false),
  SET_APPEARANCE(SetAppearanceStep::parse, false, "text"),
  SET_NETWORK(SetNetworkStep::parse, false, "text"),
  BIOMETRIC(BiometricStep::parse, false, "text"),
  INSTALL_APP(InstallAppStep::parse, false, "path"),
  CLEAR_APP(ClearAppStep::parse, false, "text"),
  BACKGROUND_APP(BackgroundAppStep::parse, false, "durationMs"),
  EXPECT(ExpectStep::parse, true, "state", "text", "match", "count", "url", "timeoutMs"),
  READ(ReadStep::parse, true, "as", "pattern", "timeoutMs"),
  USE(UseStep::parse, false, "text", "with"),
  WAIT(WaitStep::parse, false, "durationMs"),
  GO_TO(GoToStep::parse, false, "text"),
  MEASURE_SCROLL(MeasureScrollStep::parse, true),
  RAW(RawStep::parse, false, "method", "path", "body");

  // The parsers hold no state.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<Fields, Step> parser;

  private final boolean takesTarget;
  private final String ownFields;

  Action(Function<Fields, Step> parser, boolean takesTarget, String... ownFields) {
    this.parser = parser;
    this.takesTarget = takesTarget;
    this.ownFields = String.join(" ", ownFields);
  }

  /** Its name in a step, such as {@code doubleTap}. */
  public String word() {
    return Spelling.camel(this);
  }

  /** All the fields that such a step may have. */
  public List<String> fields() {
    return Stream.of(
            Stream.of("action"),
            takesTarget ? TargetJson.FIELDS.stream() : Stream.<String>empty(),
            Stream.of(ownFields.split(" ", -1)).filter(name -> !name.isEmpty()),
            Stream.of(WrittenStep.OPTIONAL))
        .flatMap(names -> names)
        .toList();
  }

  Step parse(Fields fields) {
    return parser.apply(fields.only(fields()));
  }
}
