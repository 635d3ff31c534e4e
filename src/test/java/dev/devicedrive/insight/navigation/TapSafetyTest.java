package dev.devicedrive.insight.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Rect;
import dev.devicedrive.screen.Screen;
import dev.devicedrive.screen.Synthetic;
import dev.devicedrive.screen.app.AppReader;
import dev.devicedrive.screen.web.HtmlReader;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TapSafetyTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE",
        "Pay $12.00",
        "Send now",
        "Sign out",
        "Log-out",
        "Cancel order",
        "Cancel membership",
        "Yes, cancel my plan",
        "Make payment",
        "Trash",
        "Ada · Sign out",
        "Konto löschen",
        "Se déconnecter",
        "Cerrar sesion",
        "Удалить всё",
        "立即支付",
        "ログアウトする",
        "결제하기",
        "حذف",
        "भुगतान करें",
        "ลบบัญชี"
      })
  void wordsThatLookIrreversible(String label) {
    assertThat(caution("<button id=x>" + label + "</button>")).contains(Caution.IRREVERSIBLE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Orders",
        "Payment methods",
        "Sender",
        "Privacy · Clear your history and cookies",
        "Deleted items",
        "Calendar",
        "Bookmarks",
        "Cancel",
        "Sign in",
        "Einstellungen",
        "设置",
        "설정",
        "सेटिंग"
      })
  void wordsThatDoNot(String label) {
    assertThat(caution("<button id=x>" + label + "</button>")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"btnDeleteAll", "action_sign_out", "logoutButton", "pay-now"})
  void anIconIsJudgedByItsId(String id) {
    String icon = "clickable='true' resource-id='com.shop:id/" + id + "'";
    Screen screen =
        AppReader.read(Synthetic.android(Synthetic.view("ImageButton", icon, 0, 0, 99, 99)));
    assertThat(new TapSafety(screen, screen.elements().get(0)).caution(false))
        .contains(Caution.IRREVERSIBLE);
  }

  @Test
  void aDialogMayOnlyBeDismissed() {
    String dialog = "<div role=dialog><p>Sure?</p><button id=x>%s</button></div>";
    assertThat(caution(dialog.formatted("Oui"))).contains(Caution.ANSWERS);
    assertThat(caution(dialog.formatted("Annuler"))).isEmpty();
  }

  @Test
  void aFormIsNotSentThoughNothingWasTypedIntoIt() {
    assertThat(caution("<form><button id=x>Go</button></form>")).contains(Caution.SUBMITS);
    assertThat(caution("<input><button id=x>Log in</button>")).contains(Caution.SUBMITS);
    assertThat(caution("<input type=checkbox id=x aria-label=Dark>")).contains(Caution.SETS);
  }

  private static Optional<Caution> caution(String html) {
    Screen screen = HtmlReader.read(html, "http://127.0.0.1/", Rect.NONE);
    Element last = screen.elements().get(screen.elements().size() - 1);
    return new TapSafety(screen, last).caution(false);
  }
}
