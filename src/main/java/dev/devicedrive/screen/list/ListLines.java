package dev.devicedrive.screen.list;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.State;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.rows.RoleAndName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the lines of one view's element list. */
public final class ListLines {
  /** Where a control's label is cut; no label is cut shorter. */
  public static final int CONTROL_CHARS = 100;

  private static final int TEXT_CHARS = 240;
  private static final int FOUND_CHARS = 2_000;
  private static final Pattern BARE_ID = Pattern.compile("[\\w.:/-]+");
  private static final State[] STATES = State.values();

  private final View view;
  private final UnaryOperator<String> redact;
  private final @Nullable CoordinateSpace space;
  private final boolean inFull;

  /**
   * Pairs of role and label shared by controls with different ids. The lines of those controls show
   * the id.
   */
  private final Lazy<Set<RoleAndName>> distinguishedById = new Lazy<>(this::findDistinguishedById);

  public ListLines(
      View view, UnaryOperator<String> redact, @Nullable CoordinateSpace space, boolean inFull) {
    this.view = view;
    this.redact = redact;
    this.space = space;
    this.inFull = inFull;
  }

  public String of(Element element) {
    StringBuilder line = new StringBuilder("[").append(view.ref(element)).append("] ");
    line.append(Spelling.snake(element.role()));
    if (!element.label().isEmpty()) {
      line.append(' ').append(quote(element.label(), element.role().isControl()));
    }
    if (showsId(element)) {
      String id = Texts.shorten(redact.apply(element.id()), CONTROL_CHARS);
      line.append(" id=").append(BARE_ID.matcher(id).matches() ? id : oneLine(Json.quote(id)));
    }
    if (!element.value().isEmpty()) {
      line.append(" value=").append(quote(element.shownValue(), false));
    }
    for (State state : STATES) {
      if (element.is(state)) {
        line.append(' ').append(Spelling.snake(state));
      }
    }
    if (space != null && !element.bounds().isEmpty()) {
      Rect at = space.toImage(element.bounds());
      line.append(" @" + at.x() + "," + at.y() + "," + at.width() + "," + at.height());
    }
    return line.toString();
  }

  private boolean showsId(Element element) {
    return !element.id().isEmpty()
        && (!hasWords(element.label())
            || distinguishedById.get().contains(new RoleAndName(element.role(), element.label())));
  }

  /** An icon font's character is in a private-use area, and says nothing to a reader. */
  private static boolean hasWords(String label) {
    return label
        .codePoints()
        .anyMatch(c -> Character.getType(c) != Character.PRIVATE_USE && !Character.isWhitespace(c));
  }

  private Set<RoleAndName> findDistinguishedById() {
    Set<RoleAndName> distinguished = new HashSet<>();
    Map<RoleAndName, String> ids = new HashMap<>();
    for (Element element : view.screen().elements()) {
      if (element.role().isControl()) {
        RoleAndName roleAndName = new RoleAndName(element.role(), element.label());
        String other = ids.putIfAbsent(roleAndName, element.id());
        if (other != null && !other.equals(element.id())) {
          distinguished.add(roleAndName);
        }
      }
    }
    return distinguished;
  }

  private String quote(String text, boolean brief) {
    int most = inFull ? FOUND_CHARS : brief ? CONTROL_CHARS : TEXT_CHARS;
    return oneLine(Json.quote(Texts.shorten(redact.apply(text), most)));
  }

  /** JSON allows these raw, but they break a line or cannot be sent as UTF-8. */
  private static String oneLine(String json) {
    StringBuilder line = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); ) {
      int c = json.codePointAt(i);
      i += Character.charCount(c);
      if (c == 0x85 || c == 0x2028 || c == 0x2029 || (c >= 0xd800 && c <= 0xdfff)) {
        line.append("\\u%04x".formatted(c));
      } else {
        line.appendCodePoint(c);
      }
    }
    return line.toString();
  }
}
