package dev.devicedrive.session.execute;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** What a step can do: for each, whether it takes a target, and its other fields. */
public enum Action {
  TAP(true),
  DOUBLE_TAP(true),
  LONG_PRESS(true, "durationMs"),
  CLEAR(true),
  TYPE(true, "text", "secret", "submit"),
  SELECT(true, "text"),
  SCROLL(true, "direction"),
  SCROLL_TO(true, "direction"),
  SWIPE(true, "toX", "toY", "direction", "durationMs"),
  DRAG(true, "toX", "toY", "direction", "durationMs"),
  GESTURE(false, "body"),
  KEY(false, "text"),
  BACK(false),
  HIDE_KEYBOARD(false),
  OPEN_URL(false, "text"),
  LAUNCH_APP(false, "text"),
  TERMINATE_APP(false, "text"),
  ROTATE(false, "text"),
  CONTEXT(false, "text"),
  ALERT(false, "text"),
  SET_LOCATION(false, "text"),
  EXPECT(true, "state", "text", "timeoutMs"),
  WAIT(false, "durationMs"),
  GO_TO(false, "text"),
  MEASURE_SCROLL(true),
  RAW(false, "method", "path", "body");

  private final boolean aimed;
  private final String ownFields;

  Action(boolean aimed, String... ownFields) {
    this.aimed = aimed;
    this.ownFields = String.join(" ", ownFields);
  }

  /** Its name in a step, such as {@code doubleTap}. */
  public String word() {
    return Spelling.camel(this);
  }

  List<String> fields() {
    return Stream.of(
            Stream.of("action"),
            aimed ? Targets.FIELDS.stream() : Stream.<String>empty(),
            Stream.of(ownFields.split(" ", -1)).filter(name -> !name.isEmpty()))
        .flatMap(names -> names)
        .toList();
  }

  StepHandler parse(Fields fields) {
    return switch (this) {
      case TAP -> new Touches.Tap(Targets.required(fields));
      case DOUBLE_TAP -> new Touches.DoubleTap(Targets.required(fields));
      case LONG_PRESS -> Touches.LongPress.parse(fields);
      case SWIPE, DRAG -> Touches.Slide.parse(fields, this == DRAG);
      case GESTURE -> Gesture.parse(fields);
      case CLEAR -> new Typing(Targets.required(fields), new Typing.Text(""), false);
      case TYPE -> Typing.parse(fields);
      case SELECT -> new Choosing(Targets.required(fields), fields.requiredText("text"));
      case SCROLL -> Scrolling.Page.parse(fields);
      case SCROLL_TO -> Scrolling.To.parse(fields);
      case KEY,
          BACK,
          HIDE_KEYBOARD,
          OPEN_URL,
          LAUNCH_APP,
          TERMINATE_APP,
          ROTATE,
          CONTEXT,
          ALERT,
          SET_LOCATION ->
          DeviceCommands.parse(this, fields);
      case EXPECT -> Expectation.parse(fields);
      case WAIT -> Waiting.parse(fields);
      case RAW -> Raw.parse(fields);
      case GO_TO -> {
        fields.requiredText("text");
        yield StepExecution::extend;
      }
      case MEASURE_SCROLL -> StepExecution::extend;
    };
  }
}
