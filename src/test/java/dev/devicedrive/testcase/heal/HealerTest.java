package dev.devicedrive.testcase.heal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.CoordinateSpace;
import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Point;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target.Query;
import dev.devicedrive.screen.View;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.refs.Refs;
import dev.devicedrive.session.record.RecordedControl;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HealerTest {
  private static final CoordinateSpace SPACE = new CoordinateSpace(400, 800, 1);

  @ParameterizedTest
  @CsvSource({
    "Sign in, Sign in now",
    "Checkout, Check out",
    "Add to cart, Add to my cart",
    "Next, Next ›",
    "Sign in, SIGN-IN!",
    "Add a note, ADD A NOTE",
    "Pay $5, Pay $5 now",
    "Don't save, Dont save",
    "保存, 保存。"
  })
  void aLabelThatChangedALittleIsFoundAgain(String was, String now) {
    assertThat(heal(was, view(button(now, "go", 0)), null)).contains(now);
  }

  @ParameterizedTest
  @CsvSource({
    "Accept, Accept none",
    "Post privately, Post",
    "Save, Save changes",
    "Sign in, Log in",
    "Favourites, Favorites",
    "Inbox (3), Inbox (4)",
    "Add to cart, Add to bag",
    "Weiter, Jetzt weiter",
    "Zoom, Zoom -",
    "Adjust 5, Adjust -5",
    "Tip 5, Tip 5%",
    "Pay 1.50, Pay 150",
    "Pay .5, Pay 5",
    "Seats 1 2, Seats 12",
    "Add field, Add",
    "Vitamin A tablets, Vitamin tablets",
    "Page ›, Page ‹",
    "Sign in, Sign up",
    "Sign in, Sign out",
    "Log in, Log out",
    "Sign in, Sign in with Google",
    "Save, Delete",
    "Save, Don’t save",
    "Save, Save as",
    "Delete, Delete all",
    "Delete, Delete account",
    "Order, Cancel order",
    "Follow, Unfollow",
    "Subscribe, Subscribed",
    "Like, Liked",
    "Delete (3), Delete (40)",
    "Enable, Disable",
    "Pay, Pay later",
    "Pay $5, Pay $50",
    "Pay $5, Pay €5",
    "Plan A, Plan B",
    "Euro to dollar, Dollar to euro",
    "Anmelden, Abmelden",
    "Speichern, Nicht speichern",
    "保存, 不保存"
  })
  void otherWordsWithTheOldIdInTheOldPlaceAreOnlySuggested(String was, String now) {
    View view = view(button(now, "go", 0));
    Healer healer = new Healer(known(was), List.of(known(was)), Healer.Likeness.SAME_DEVICE);

    assertThat(heal(was, view, null)).isEmpty();
    assertThat(healer.accepts(view.screen().elements().get(0))).isFalse();
    assertThat(healer.suggestion(view, SPACE, new Query(was, null, null)).map(Element::label))
        .contains(now);
  }

  @ParameterizedTest
  @CsvSource({"deleteButton, btn_delete, true", "cart, ic_cart, true", "delete, delete_all, false"})
  void anIconHealsOnlyToAnIdOfTheSameWords(String was, String now, boolean heals) {
    RecordedControl icon =
        new RecordedControl(Role.BUTTON, "", was, Optional.of(new Point(300, 125)));
    Healer healer = new Healer(icon, List.of(icon), Healer.Likeness.SAME_DEVICE);

    assertThat(healer.heal(view(button("", now, 0)), new Query(was, null, null)).isPresent())
        .isEqualTo(heals);
  }

  @Test
  void twoEqualCandidatesHealToNeither() {
    assertThat(heal("Buy", view(button("Buy now", "a", 0), button("Buy here", "b", 1)), null))
        .isEmpty();
  }

  @Test
  void aRecordedNeighbourIsNotTheControl() {
    RecordedControl was = known("Call");
    RecordedControl beside = new RecordedControl(Role.BUTTON, "Call now", "", Optional.empty());
    Healer healer = new Healer(was, List.of(was, beside), Healer.Likeness.SAME_DEVICE);

    assertThat(healer.heal(view(button("Call now", "", 0)), new Query("Call", null, null)))
        .isEmpty();
  }

  @Test
  void onlyTheStepsOwnRowIsHealedTo() {
    View list = view(row("Tent", 0), row("Stove", 1));

    assertThat(heal("Add", list, "Stove")).contains("Add now");
    assertThat(heal("Add", list, "Backpack")).isEmpty();
  }

  @Test
  void nothingIsSuggestedWhereTwoControlsWouldFit() {
    Healer healer = new Healer(known("Accept"), List.of(), Healer.Likeness.SAME_DEVICE);
    View two = view(button("Accept all", "all", 3), button("Accept none", "none", 4));

    assertThat(healer.suggestion(two, SPACE, new Query("Accept", null, null))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Save, Delete, false",
    "Save, Don’t save, false",
    "Delete, Pay now, false",
    "Preview, Publish, false",
    "1, 2, false",
    "Zoom +, Zoom -, false",
    "Pay $5, Pay €5, false",
    "3 results, 14 results, false",
    "Save, SAVE NOW!, true"
  })
  void theOldIdIsTrustedOnlyWhileItsLabelSaysTheSame(String was, String now, boolean accepted) {
    Healer healer = new Healer(known(was), List.of(known(was)), Healer.Likeness.SAME_DEVICE);

    assertThat(healer.accepts(view(button(now, "go", 0)).screen().elements().get(0)))
        .isEqualTo(accepted);
  }

  private static Optional<String> heal(String label, View view, @Nullable String near) {
    RecordedControl was = known(label);
    return new Healer(was, List.of(was), Healer.Likeness.SAME_DEVICE)
        .heal(view, new Query(label, null, near))
        .map(Query::text);
  }

  private static RecordedControl known(String label) {
    return new RecordedControl(Role.BUTTON, label, "go", Optional.of(new Point(300, 125)));
  }

  private static String button(String label, String id, int line) {
    return "<android.widget.Button text='%s' resource-id='%s' clickable='true' bounds='[200,%d][400,%d]'/>"
        .formatted(label, id, 100 + 50 * line, 150 + 50 * line);
  }

  private static String row(String name, int line) {
    int top = 100 + 50 * line;
    return ("<android.widget.LinearLayout bounds='[0,%d][400,%d]'>"
            + "<android.widget.TextView text='%s' bounds='[0,%d][200,%d]'/>%s"
            + "</android.widget.LinearLayout>")
        .formatted(top, top + 50, name, top, top + 50, button("Add now", "go", line));
  }

  private static View view(String... nodes) {
    String source =
        "<hierarchy width='400' height='800'><android.widget.FrameLayout bounds='[0,0][400,800]'>"
            + String.join("", nodes)
            + "</android.widget.FrameLayout></hierarchy>";
    return new Refs(1).see(AppReader.read(source));
  }
}
