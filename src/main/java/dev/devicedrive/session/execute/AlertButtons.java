package dev.devicedrive.session.execute;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.screen.TextMatch;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Chooses an alert's button by its label or by what it means, and never by where it stands. */
public final class AlertButtons {
  /** Labels that say yes, the most usual answer first. */
  public static final List<String> YES =
      labels(
          "allow|allow while using app|while using the app|allow only while using the app"
              + "|allow full access|allow access to all photos|allow all|allow paste|allow once|only this time"
              + "|ok|okay|yes|accept|agree|i agree|confirm|continue|got it"
              + "|erlauben|zulassen|beim verwenden der app erlauben|ja|autoriser|autoriser lorsque l'app est active|oui"
              + "|permitir|permitir al usarse la app|permitir al usar la app|aceptar|sí|sim|consenti|sì|sta toe|toestaan"
              + "|разрешить|да|ок|許可|はい|允许|允許|确定|確定|好|是|허용|확인|예");

  /** Labels that say no. Cancelling comes first, since a plain no may discard something. */
  public static final List<String> NO =
      labels(
          "cancel|don't allow|don't allow paste|do not allow|deny|ask app not to track|not now|no thanks|no, thanks"
              + "|later|maybe later|no|decline|dismiss|close"
              + "|abbrechen|nicht erlauben|nicht zulassen|nein|annuler|ne pas autoriser|refuser|non"
              + "|cancelar|no permitir|não permitir|não|annulla|non consentire|annuleer|annuleren|sta niet toe|nee"
              + "|отмена|отменить|запретить|нет|キャンセル|許可しない|いいえ|取消|不允许|不允許|否|취소|허용 안 함|아니요");

  /** As an alert's only button, these just close it, which answers either way. */
  public static final List<String> CLOSING =
      labels("ok|okay|got it|close|dismiss|done|ок|确定|確定|好|확인");

  /** Android's own ids, which need no language. */
  public static final List<String> YES_IDS =
      List.of(
          "permission_allow_foreground_only_button",
          "permission_allow_button",
          "permission_allow_all_button",
          "permission_allow_one_time_button",
          "android:id/button1");

  public static final List<String> NO_IDS =
      List.of(
          "permission_deny_button",
          "permission_deny_and_dont_ask_again_button",
          "android:id/button2");

  private final List<Button> buttons;
  private final boolean asks;

  record Button(String label, String id) {
    boolean says(List<String> labels) {
      return labels.contains(TextMatch.normalize(label));
    }

    boolean isAndroidsOwn() {
      return YES_IDS.contains(id) || NO_IDS.contains(id);
    }
  }

  /** {@code asks} is false for a sheet or a menu, which offers actions and puts no question. */
  AlertButtons(List<Button> buttons, boolean asks) {
    this.buttons = buttons;
    this.asks = asks;
  }

  /** The index of the button for {@code accept}, {@code dismiss} or a label. */
  int choose(String answer) {
    String word = TextMatch.normalize(answer);
    boolean byMeaning = word.equals("accept") || word.equals("dismiss");
    Optional<Button> chosen =
        only(button -> button.says(List.of(word)))
            .or(
                () ->
                    !byMeaning
                        ? Optional.empty()
                        : word.equals("accept") ? accepting() : dismissing());
    return buttons.indexOf(
        chosen.orElseThrow(
            () ->
                new Failure(
                        byMeaning ? ErrorCode.AMBIGUOUS : ErrorCode.NOT_FOUND,
                        (byMeaning
                                    ? "No button of the alert is known to mean %s."
                                    : "The alert has no one button called %s.")
                                .formatted(Json.quote(answer))
                            + " Nothing was tapped.",
                        "Give the label of the one that you mean as text.")
                    .with("candidates", buttons.stream().map(Button::label).toList())));
  }

  /**
   * The button that accepts. If no label means yes, a button such as "Delete" does, when it is
   * alone or beside one that means no.
   */
  private Optional<Button> accepting() {
    return meaning(YES, YES_IDS, NO)
        .or(this::closing)
        .or(
            () ->
                asks && buttons.size() <= 2
                    ? only(b -> !b.says(NO) && !NO_IDS.contains(b.id()))
                    : Optional.empty());
  }

  private Optional<Button> dismissing() {
    return meaning(NO, NO_IDS, YES).or(this::closing);
  }

  private Optional<Button> closing() {
    return buttons.size() == 1 ? only(button -> button.says(CLOSING)) : Optional.empty();
  }

  /** Labels come before ids, since an app may put any words on its positive button. */
  private Optional<Button> meaning(List<String> labels, List<String> ids, List<String> opposites) {
    return Stream.concat(
            labels.stream().map(label -> only(button -> button.says(List.of(label)))),
            ids.stream()
                .map(id -> only(button -> button.id().equals(id) && !button.says(opposites))))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<Button> only(Predicate<Button> test) {
    List<Button> found = buttons.stream().filter(test).toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private static List<String> labels(String joined) {
    return List.of(joined.split("\\|", -1));
  }
}
