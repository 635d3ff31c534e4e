package dev.devicedrive.session.read;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.redact.FoldedText;
import dev.devicedrive.core.redact.SecretDigest;
import dev.devicedrive.core.redact.UrlTokens;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.TextMatch;
import dev.devicedrive.screen.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one session must hide: its password fields, even once they are shown in plain; the fields
 * that were given a secret; what was typed into them; and the tokens in its pages' URLs. While the
 * session is open, enough is stored for a new server to go on hiding them. Not thread-safe.
 */
public final class SessionSecrets {
  private static final int MOST_FIELDS = 100;

  /** A digit or two of a code is no secret by itself, and masking it would garble every screen. */
  private static final int SHORTEST = 3;

  private final SessionFolder folder;
  private final List<Tracked> fields = new ArrayList<>();
  private final List<SecretDigest> digests = new ArrayList<>();
  private Stored stored = new Stored(List.of(), List.of());

  /** The stored form was damaged, so each filled field of the first reading is taken for secret. */
  private boolean anyMayBeSecret;

  private @Nullable Input input;

  /** The stored form. It holds no password, only salted hashes. */
  record Stored(List<SecretField> fields, List<SecretDigest> digests) {
    Stored {
      fields = List.copyOf(fields);
      digests = List.copyOf(digests);
    }
  }

  /** {@code password} is false for a plain field that was given a secret. */
  record SecretField(FieldIdentity identity, boolean password) {}

  /** A secret field, with its ref and the view that it was last seen in, if this server saw it. */
  private record Tracked(SecretField field, String ref, @Nullable View view) {}

  /** The typing of the current step. {@code ref} is empty where its field is not known. */
  private record Input(View before, String ref, String text, boolean secret) {}

  public SessionSecrets(SessionFolder folder) {
    this.folder = folder;
    try {
      folder.secrets(Stored.class).ifPresent(found -> stored = found);
    } catch (Failure damaged) {
      anyMayBeSecret = true;
    }
    stored.fields().forEach(field -> fields.add(new Tracked(field, "", null)));
    digests.addAll(stored.digests());
    digests.forEach(folder.redactor()::addDigest);
  }

  /** Whether the element is a password field, masked or not. */
  public boolean isPassword(View view, Element element) {
    String ref = view.ref(element);
    return element.role() == Role.PASSWORD
        || fields.stream().anyMatch(known -> known.field().password() && known.ref().equals(ref));
  }

  /** Whether text typed at an unknown place on this screen could land in a password field. */
  public boolean anyPasswordOn(View view) {
    return fieldsOf(view).stream().anyMatch(field -> isPassword(view, field));
  }

  /** Call before the text is sent, so that a server that dies in the step leaves it hidden. */
  public void typing(View view, @Nullable Element field, String text, boolean secret) {
    input = new Input(view, field == null ? "" : view.ref(field), text, secret);
    if (secret) {
      learn(text, view.screen());
      saw(view);
    }
  }

  /** Call after each step. What the app made of a secret in its field is as secret. */
  public void stepEnded(View view) {
    Input typed = input;
    input = null;
    if (typed != null && typed.secret()) {
      view.element(typed.ref())
          .filter(field -> hasChanged(typed.before(), view, field))
          .ifPresent(field -> learnShown(field, view.screen()));
      store();
    }
  }

  /** Marks the secret fields of a new reading, before anything is shown or stored of it. */
  void saw(View view) {
    UrlTokens.maskOfPage(view.screen().url(), folder.redactor()::addPageToken);
    List<Element> shown = fieldsOf(view);
    if (input == null && !anyMayBeSecret && fields.isEmpty() && !anyPasswordOn(view)) {
      return;
    }
    List<FieldIdentity> identities =
        shown.isEmpty() ? List.of() : FieldIdentity.of(view.screen(), shown);
    List<Tracked> seen = new ArrayList<>();
    for (int i = 0; i < shown.size(); i++) {
      Element element = shown.get(i);
      Optional<SecretField> known = take(view, element, identities.get(i));
      boolean password =
          element.role() == Role.PASSWORD || known.filter(SecretField::password).isPresent();
      if (password
          || (anyMayBeSecret && !element.value().isEmpty())
          || isGivenSecret(view, element)
          || (known.isPresent() && !isGivenPlainText(view, element))) {
        element.place().markSecret();
        seen.add(
            new Tracked(new SecretField(identities.get(i), password), view.ref(element), view));
      }
      if (password) {
        learnShown(element, view.screen());
      }
    }
    anyMayBeSecret = false;
    fields.addAll(seen);
    fields.subList(0, Math.max(0, fields.size() - MOST_FIELDS)).clear();
    store();
  }

  /** Removes the known field that this element is, and returns it. */
  private Optional<SecretField> take(View view, Element element, FieldIdentity identity) {
    String ref = view.ref(element);
    Optional<Tracked> found =
        fields.stream()
            .filter(known -> known.ref().equals(ref))
            .findFirst()
            .or(
                () ->
                    fields.stream()
                        .filter(
                            known ->
                                known
                                    .field()
                                    .identity()
                                    .isSameField(
                                        identity,
                                        known.view() != null && known.view().isSameScreenAs(view)))
                        .filter(known -> view.element(known.ref()).isEmpty())
                        .findFirst());
    found.ifPresent(fields::remove);
    return found.map(Tracked::field);
  }

  /** Also true of the other fields that the typing changed, such as a box for each digit. */
  private boolean isGivenSecret(View view, Element field) {
    return input != null
        && input.secret()
        && (input.ref().equals(view.ref(field)) || hasChanged(input.before(), view, field));
  }

  /** Whether the field now holds the plain text that the step typed, and so no longer a secret. */
  private boolean isGivenPlainText(View view, Element field) {
    return input != null
        && !input.secret()
        && input.ref().equals(view.ref(field))
        && new FoldedText(field.value()).letters().equals(new FoldedText(input.text()).letters());
  }

  private static boolean hasChanged(View before, View now, Element field) {
    return !field.value().isEmpty()
        && before
            .element(now.ref(field))
            .map(was -> !was.value().equals(field.value()))
            .orElseGet(() -> before.isSameScreenAs(now));
  }

  private void learnShown(Element field, Screen screen) {
    boolean partlyMasked = field.value().matches("(?s).*[•●*].*");
    boolean mayBePlaceholder =
        screen.source().mayShowPlaceholder(field) && !field.value().matches("(?s).*\\d.*");
    if (!partlyMasked && !mayBePlaceholder) {
      learn(field.value(), screen);
    }
  }

  private void learn(String text, Screen screen) {
    String value = text.strip();
    if (value.length() >= SHORTEST
        && !isWordOf(screen, value)
        && folder.redactor().addTyped(value)) {
      digests.addAll(SecretDigest.of(value));
    }
  }

  /** A plain word that the app itself shows is an ordinary one, in whatever language. */
  private static boolean isWordOf(Screen screen, String text) {
    return text.matches("\\p{L}\\p{Ll}{1,10}")
        && screen.elements().stream()
            .anyMatch(element -> TextMatch.hasWords(element.label(), text));
  }

  private void store() {
    Stored now = new Stored(fields.stream().map(Tracked::field).toList(), digests);
    if (!now.equals(stored) && folder.writeSecrets(now)) {
      stored = now;
    }
  }

  private static List<Element> fieldsOf(View view) {
    return view.screen().elements().stream().filter(e -> e.role().takesText()).toList();
  }
}
