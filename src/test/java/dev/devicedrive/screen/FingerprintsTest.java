package dev.devicedrive.screen;

import static dev.devicedrive.screen.Synthetic.android;
import static dev.devicedrive.screen.Synthetic.field;
import static dev.devicedrive.screen.Synthetic.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.app.AppReader;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** On synthetic sources. */
class FingerprintsTest {
  private static Screen of(String... views) {
    return AppReader.read(android(views));
  }

  @Test
  void theHashMovesWithValuesAndStatesButNotWithFocusOrPlace() {
    String hash = Fingerprints.hash(of(field("text=\"a\"", 0)));
    assertThat(hash).matches("[0-9a-f]{64}");
    assertThat(Fingerprints.hash(of(field("text=\"a\" focused=\"true\"", 300)))).isEqualTo(hash);
    assertThat(Fingerprints.hash(of(field("text=\"b\"", 0)))).isNotEqualTo(hash);
    assertThat(Fingerprints.hash(of(field("text=\"a\" enabled=\"false\"", 0)))).isNotEqualTo(hash);
  }

  @Test
  void theHashIsTheOneThatReleasedVersionsStored() {
    Screen screen =
        AppReader.read(
            """
            <hierarchy>
              <android.widget.CheckBox text='Tea' resource-id='a:id/tea' checked='true'
                  focused='true' enabled='false' bounds='[0,0][99,99]'/>
              <android.widget.EditText text='Ann' hint='Name' bounds='[0,100][99,199]'/>
            </hierarchy>
            """);
    assertThat(Fingerprints.hash(screen))
        .isEqualTo("c7c70affbbfd1c28fa6e21359401b49c76e6944647c6f8198fd0137ae6d9af78");
  }

  @Test
  void aClockOrCountdownNeitherUnsettlesNorChangesAScreen() {
    Map.of("9:59", "10:00", "Resend in 0:30", "Resend in 0:29", "Retry in 10s", "Retry in 9s")
        .forEach(
            (before, after) -> {
              assertThat(Fingerprints.still(of(text(before, 0)), of(text(after, 0)))).isTrue();
              assertThat(Fingerprints.changed(of(text(before, 0)), of(text(after, 0)))).isFalse();
            });
  }

  @Test
  void aTimeThatWasSetIsAChange() {
    assertThat(Fingerprints.changed(of(text("8:30", 0)), of(text("9:30", 0)))).isTrue();
    assertThat(Fingerprints.changed(of(field("text=\"8:30\"", 0)), of(field("text=\"8:31\"", 0))))
        .isTrue();
  }

  @Test
  void movementAndCountersAreChanges() {
    assertThat(Fingerprints.still(of(text("Milk", 0)), of(text("Milk", 9)))).isFalse();
    assertThat(Fingerprints.changed(of(text("Milk", 0)), of(text("Milk", 9)))).isTrue();
    assertThat(Fingerprints.changed(of(text("2 socks", 0)), of(text("3 socks", 0)))).isTrue();
  }
}
