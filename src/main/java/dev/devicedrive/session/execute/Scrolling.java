package dev.devicedrive.session.execute;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Finder.Purpose;
import dev.devicedrive.screen.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that reveal content. */
final class Scrolling {
  private Scrolling() {}

  record Page(@Nullable Target container, Direction direction) implements Deed {
    static Page parse(Fields fields) {
      return new Page(
          Targets.parse(fields).orElse(null),
          fields.choice("direction", Direction.class).orElse(Direction.DOWN));
    }

    @Override
    public void perform(Stage stage) {
      if (!stage.reach().scroll(container, direction) && stage.eyes().blindness().isEmpty()) {
        stage.hint(
            "Nothing moved: there is no more content that way (%s)."
                .formatted(Spelling.snake(direction)));
      }
    }
  }

  record To(Target target, List<Direction> directions) implements Deed {
    static To parse(Fields fields) {
      return new To(
          Targets.required(fields),
          fields
              .choice("direction", Direction.class)
              .map(List::of)
              .orElse(List.of(Direction.DOWN, Direction.UP)));
    }

    @Override
    public void perform(Stage stage) {
      if (target instanceof Target.Query query) {
        stage.reach().search(query, directions);
      }
      stage.aimedAt(stage.reach().inView(target, Purpose.READ), null);
    }
  }
}
