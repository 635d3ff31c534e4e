package dev.devicedrive.screen.signature;

import dev.devicedrive.core.Platform;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.signature.ScreenZones.Zone;
import dev.devicedrive.screen.signature.Signature.Trait;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out one screen's signature. */
final class SignatureBuilder {
  private static final Pattern PATH = Pattern.compile("^[^/?#]*//[^/?#]*([^?#]*)");
  private static final Pattern RECORD = Pattern.compile("\\d+(\\.\\w+)?|(?=.*\\d)[\\w-]{16,}");
  private static final Pattern QUOTED = Pattern.compile("[\"“„«「][^\"“”»」]*[\"“”»」]");

  /** First words of controls that any screen may have. */
  private static final Set<String> COMMON =
      Set.of(
          ("back next previous skip continue ok okay done cancel close dismiss got try retry save"
                  + " yes no navigate go more menu search help home weiter zurück fertig abbrechen"
                  + " suivant retour continuer annuler siguiente atrás continuar cancelar avanti"
                  + " indietro далее назад 下一步 返回 确定 取消 次へ 戻る 다음 뒤로")
              .split(" ", -1));

  private final ScreenZones zones;
  private final boolean web;
  private final HashedTexts shapes = new HashedTexts();
  private final HashedTexts labels = new HashedTexts();
  private final HashedTexts ids = new HashedTexts();
  private final HashedTexts fields = new HashedTexts();
  private final Set<Trait> traits = new TreeSet<>();

  SignatureBuilder(ScreenZones zones) {
    this.zones = zones;
    this.web = zones.screen().platform() == Platform.WEB;
  }

  Signature signature() {
    zones.screen().elements().forEach(this::add);
    String title = zones.title();
    note(Trait.DIALOG, zones.hasDialog());
    note(Trait.TITLED, !title.isEmpty());
    if (title.isEmpty()) {
      title = zones.lead();
    } else if (web) {
      // Some sites have one title for all pages, and others one heading.
      title += " " + zones.heading();
    }
    List<String> path = path();
    note(Trait.NUMBERED, path.contains("#"));
    return new Signature(
        HashedTexts.of(StableWords.of(withoutQuotations(title))),
        HashedTexts.of(StableWords.of(zones.tab())),
        HashedTexts.of(String.join("/", path)),
        path.size() > 1 ? HashedTexts.of(path.get(0) + path.size()) : "",
        shapes.pack(),
        labels.pack(),
        ids.pack(),
        fields.pack(),
        traits.stream().map(trait -> String.valueOf(trait.letter)).collect(Collectors.joining()));
  }

  private void add(Element element) {
    Zone zone = zones.zone(element);
    if (zone == Zone.APART) {
      return;
    }
    shapes.add(zones.shape(element));
    // The ids of rows often name their data, and those of pages are often generated.
    String id = zone == Zone.ROW || web ? "" : StableWords.of(element.id());
    if (!id.isEmpty()) {
      shapes.add("#" + id);
    }
    if (zone == Zone.BODY) {
      note(Trait.IDENTIFIED, element.role() == Role.TEXT && !id.isEmpty());
      if (element.role().isControl()) {
        addControl(element, id);
      }
    } else if (element.role() == Role.TAB) {
      shapes.add(StableWords.head(element));
    }
  }

  private void addControl(Element control, String id) {
    String words = control.label().equals(control.value()) ? "" : StableWords.head(control);
    if ((words.isEmpty() && id.isEmpty())
        || (web && control.role() == Role.LINK && !isUntitled())) {
      return;
    }
    String label = words.replace(" ", "");
    String byLabel = control.role() + (label.isEmpty() ? "#" + id : label);
    String byId = id.isEmpty() ? byLabel : control.role() + "#" + id;
    labels.add(byLabel);
    ids.add(byId);
    if (control.role().takesText()) {
      fields.add(byLabel);
      fields.add(byId);
    }
    note(Trait.PARTIAL, zones.mayVanish(control));
    note(
        Trait.SPECIFIC,
        control.role() != Role.LINK
            && !COMMON.contains((words.isEmpty() ? id : words).split(" ", 2)[0]));
  }

  /**
   * Whether the page has no title. Only then do its links count, since they are mostly data or
   * menus.
   */
  private boolean isUntitled() {
    return zones.screen().title().isBlank();
  }

  private List<String> path() {
    Matcher path = PATH.matcher(zones.screen().url());
    if (!path.find()) {
      return List.of();
    }
    return Stream.of(path.group(1).split("/", -1))
        .map(part -> part.split(";", 2)[0])
        .filter(part -> !part.isEmpty() && !part.startsWith("index."))
        .map(part -> RECORD.matcher(part).matches() && isNumbered(part) ? "#" : part)
        .toList();
  }

  /** A long part that is mostly letters is a name with a digit in it, not an id. */
  private static boolean isNumbered(String part) {
    return Character.isDigit(part.charAt(0))
        || part.chars().filter(Character::isDigit).count() * 4 >= part.length();
  }

  private static String withoutQuotations(String title) {
    String rest = QUOTED.matcher(title).replaceAll(" ");
    return rest.isBlank() ? title : rest;
  }

  private void note(Trait trait, boolean holds) {
    if (holds) {
      traits.add(trait);
    }
  }
}
