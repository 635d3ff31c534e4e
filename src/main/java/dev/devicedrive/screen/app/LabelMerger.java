package dev.devicedrive.screen.app;

import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.app.Widget.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Makes one label of a control's own and those of the texts inside it. */
final class LabelMerger {
  private static final Pattern IDENTIFIER =
      Pattern.compile("[a-z][a-z0-9]++(?:[A-Z]|[_.-][A-Za-z0-9])[\\w.-]*+");

  private LabelMerger() {}

  /** Whether the text is a name for tests, such as {@code loginBtn}, and not one for people. */
  static boolean isIdentifier(String text) {
    return IDENTIFIER.matcher(text).matches();
  }

  static void absorb(Widget control, List<Widget> texts) {
    boolean worded =
        !control.label.isEmpty()
            || texts.stream().anyMatch(text -> !text.is(Trait.ORNAMENT) && !text.label.isEmpty());
    List<String> parts = new ArrayList<>();
    for (Widget text : texts) {
      if (!(worded && text.is(Trait.ORNAMENT)) && !text.is(Trait.SPINNER)) {
        add(parts, text.label);
      }
    }
    if (control.role == Role.SELECT && control.value.isEmpty()) {
      control.value = String.join(Labels.JOINT, parts);
      return;
    }
    if (control.isField()) {
      parts.remove(control.value);
    } else if (TextMatch.hasExactPhrase(String.join(" ", parts), Labels.tidy(control.value))) {
      control.value = "";
    }
    if (!parts.isEmpty()) {
      control.label = join(control, parts);
    } else if (control.label.isEmpty() && control.id.isEmpty() && !texts.isEmpty()) {
      control.id = texts.get(0).id;
    }
  }

  private static String join(Widget control, List<String> parts) {
    String own = control.label;
    if (isIdentifier(own) && !parts.contains(own)) {
      control.id = control.id.isEmpty() ? own : control.id;
      return String.join(Labels.JOINT, parts);
    }
    if (own.isEmpty() || isMadeOf(own, parts)) {
      return String.join(Labels.JOINT, parts);
    }
    List<String> all = new ArrayList<>(List.of(own));
    parts.stream().filter(part -> !TextMatch.hasExactPhrase(own, part)).forEach(all::add);
    return String.join(Labels.JOINT, all);
  }

  /**
   * Whether the label is just its child texts joined. The separate parts are then kept, since a
   * step can target each.
   */
  private static boolean isMadeOf(String label, List<String> parts) {
    return label.equals(String.join(", ", parts)) || label.equals(String.join(" ", parts));
  }

  private static void add(List<String> parts, String part) {
    if (!part.isEmpty() && !parts.contains(part)) {
      parts.add(part);
    }
  }
}
