package dev.devicedrive.testcase.file;

import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.signature.Signature;
import dev.devicedrive.session.record.RecordedControl;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What the recording saw of one screen: enough to know it again, and to tell a control that has
 * changed from its neighbours.
 *
 * @param platform {@code android}, {@code ios} or {@code web}
 * @param size the image that x and y refer to, such as {@code 576x1280}
 * @param signature its structure, which only the same platform can match
 */
public record RecordedScreen(
    String platform, String size, List<RecordedControl> controls, @Nullable Signature signature) {

  /** The controls that a step's target names. */
  public List<RecordedControl> namedBy(Target.Query query) {
    return controls.stream().filter(control -> control.isNamedBy(query)).toList();
  }

  /** A copy with the labels and ids of its controls replaced. */
  public RecordedScreen withLabels(UnaryOperator<String> replace) {
    return new RecordedScreen(
        platform,
        size,
        controls.stream().map(control -> control.withTexts(replace)).toList(),
        signature);
  }

  /** The title in a screen's name, without the number or size that makes the name unique. */
  public static String title(String name) {
    return name.replaceFirst(" \\(\\d+(x\\d+)?\\)$", "");
  }
}
