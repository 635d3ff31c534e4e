package dev.devicedrive.session.execute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.Failure;
import dev.devicedrive.session.execute.AlertButtons.Button;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertButtonsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Allow Once; Allow While Using App; Don’t Allow     | alert | accept      | Allow While Using App
          Allow Once; Allow While Using App; Don’t Allow     | alert | dismiss     | Don’t Allow
          Allow Once; Allow While Using App; Don’t Allow     | alert | allow once  | Allow Once
          Ask App Not to Track; Allow                        | alert | dismiss     | Ask App Not to Track
          Nicht erlauben; Erlauben                           | alert | accept      | Erlauben
          Cancel; Delete                                     | alert | accept      | Delete
          Delete; Keep                                       | alert | accept      | AMBIGUOUS
          Delete; Keep                                       | alert | dismiss     | AMBIGUOUS
          OK; Delete                                         | alert | dismiss     | AMBIGUOUS
          Yes; No; Cancel                                    | alert | dismiss     | Cancel
          Delete All; Cancel                                 | sheet | accept      | AMBIGUOUS
          Delete Draft; Save Draft; Cancel                   | alert | accept      | AMBIGUOUS
          Delete Draft; Save Draft; Cancel                   | sheet | dismiss     | Cancel
          OK                                                 | alert | dismiss     | OK
          Close                                              | alert | accept      | Close
          Cancel                                             | alert | accept      | AMBIGUOUS
          Erase                                              | alert | dismiss     | AMBIGUOUS
          Close app; Wait                                    | alert | dismiss     | AMBIGUOUS
          Ei#android:id/button2; Kyllä#android:id/button1    | alert | accept      | Kyllä
          Salli#permission_allow_button; Älä#permission_deny_button | alert | dismiss | Älä
          Cancel#android:id/button1; Erase#android:id/button2 | alert | dismiss    | Cancel
          Cancel#android:id/button1; Erase#android:id/button2 | alert | accept     | AMBIGUOUS
          OK; Cancel                                         | alert | Save        | NOT_FOUND
          """)
  void theButtonIsChosenByMeaningOrLabelInAnyOrder(
      String written, String kind, String answer, String chosen) {
    List<Button> buttons = new ArrayList<>();
    for (String button : written.split("; ", -1)) {
      String[] parts = (button + "#").split("#", -1);
      buttons.add(new Button(parts[0], parts[1]));
    }

    assertThat(choice(buttons, kind, answer)).isEqualTo(chosen);
    Collections.reverse(buttons);
    assertThat(choice(buttons, kind, answer)).isEqualTo(chosen);
  }

  private static String choice(List<Button> buttons, String kind, String answer) {
    try {
      return buttons.get(new AlertButtons(buttons, kind.equals("alert")).choose(answer)).label();
    } catch (Failure refusal) {
      return refusal.code().name();
    }
  }
}
