package dev.devicedrive.session.execute;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.View;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The password fields that a "Show" button has turned into plain ones. */
public final class RevealedPasswords {
  private final Set<String> refs = new HashSet<>();

  void after(StepResult result) {
    List<Element> was = fields(result.before());
    View after = result.after().filter(result.before()::isSameScreenAs).orElse(null);
    if (was.isEmpty() || after == null) {
      return;
    }
    List<Element> now = fields(after);
    for (int i = 0; was.size() == now.size() && i < now.size(); i++) {
      if (isPassword(result.before(), was.get(i))
          && now.get(i).role() == Role.TEXTFIELD
          && was.get(i).id().equals(now.get(i).id())
          && was.get(i).label().equals(now.get(i).label())) {
        refs.add(after.ref(now.get(i)));
      }
    }
  }

  /** Whether the element is a password field, masked or not. */
  boolean isPassword(View view, Element element) {
    return element.role() == Role.PASSWORD || refs.contains(view.ref(element));
  }

  /** Whether text typed at an unknown place on this screen could land in a password field. */
  boolean anyPasswordOn(View view) {
    return fields(view).stream().anyMatch(field -> isPassword(view, field));
  }

  private static List<Element> fields(View view) {
    return view.screen().elements().stream().filter(e -> e.role().takesText()).toList();
  }
}
