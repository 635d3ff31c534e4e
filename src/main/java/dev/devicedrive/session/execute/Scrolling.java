package dev.devicedrive.session.execute;

import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Direction;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.match.Finder.Purpose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that reveal content. */
final class Scrolling {
  private Scrolling() {}

  record Page(@Nullable Target container, Direction direction) implements StepHandler {
    static Page parse(Fields fields) {
      return new Page(
          Targets.parse(fields).orElse(null),
          fields.choice("direction", Direction.class).orElse(Direction.DOWN));
    }

    @Override
    public void perform(StepExecution execution) {
      if (!execution.targets().scroll(container, direction)
          && execution.reader().readFailure().isEmpty()) {
        execution.hint(
            "Nothing moved: there is no more content that way (%s)."
                .formatted(Spelling.snake(direction)));
      }
    }
  }

  record To(Target target, List<Direction> directions) implements StepHandler {
    static To parse(Fields fields) {
      return new To(
          Targets.required(fields),
          fields
              .choice("direction", Direction.class)
              .map(List::of)
              .orElse(List.of(Direction.DOWN, Direction.UP)));
    }

    @Override
    public void perform(StepExecution execution) {
      if (target instanceof Target.Query query) {
        execution.targets().search(query, directions);
      }
      execution.noteTarget(execution.targets().inView(target, Purpose.READ), null);
    }
  }
}
