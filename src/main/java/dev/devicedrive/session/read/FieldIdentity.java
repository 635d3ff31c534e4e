package dev.devicedrive.session.read;

import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.signature.ScreenName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What tells a text field again when its ref cannot: after a "Show" button has changed its role, or
 * in a new server.
 *
 * @param screen a hash of the name of its screen
 * @param ownId whether it has an id that no other field on the screen has
 * @param ownLabel the same for its label
 * @param position its place among the screen's fields
 * @param fields how many fields the screen has
 */
record FieldIdentity(
    String screen,
    String id,
    boolean ownId,
    String label,
    boolean ownLabel,
    int position,
    int fields) {

  /** One for each of the fields, which are all those of the screen. */
  static List<FieldIdentity> of(Screen screen, List<Element> fields) {
    String name = Texts.sha256(ScreenName.of(screen)).substring(0, 8);
    Set<String> ownIds = unique(fields, Element::id);
    Set<String> ownLabels = unique(fields, Element::label);
    List<FieldIdentity> all = new ArrayList<>();
    for (Element field : fields) {
      all.add(
          new FieldIdentity(
              name,
              field.id(),
              ownIds.contains(field.id()),
              field.label(),
              ownLabels.contains(field.label()),
              all.size(),
              fields.size()));
    }
    return all;
  }

  /** {@code sameScreen} is true where the refs show that, though the screen's name may differ. */
  boolean isSameField(FieldIdentity now, boolean sameScreen) {
    boolean sameId = ownId && now.ownId && id.equals(now.id);
    boolean sameLabel = ownLabel && now.ownLabel && label.equals(now.label);
    if (!sameScreen && !screen.equals(now.screen)) {
      return sameId && sameLabel;
    }
    boolean samePlace = position == now.position && fields == now.fields && id.equals(now.id);
    return sameLabel || ((sameId || samePlace) && labelMayBecome(now.label));
  }

  /** A hint goes when the field is filled, and "Password Show" becomes "Password Hide". */
  private boolean labelMayBecome(String other) {
    return label.isEmpty() || other.isEmpty() || firstWord(label).equals(firstWord(other));
  }

  private static String firstWord(String text) {
    return text.split("[\\s,:*]", 2)[0];
  }

  private static Set<String> unique(List<Element> fields, Function<Element, String> text) {
    Map<String, Long> counts =
        fields.stream().collect(Collectors.groupingBy(text, Collectors.counting()));
    counts.entrySet().removeIf(count -> count.getKey().isEmpty() || count.getValue() > 1);
    return counts.keySet();
  }
}
