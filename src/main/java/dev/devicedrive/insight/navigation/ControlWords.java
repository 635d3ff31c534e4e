package dev.devicedrive.insight.navigation;

import static java.util.stream.Collectors.joining;

import dev.devicedrive.screen.Element;
import dev.devicedrive.screen.Labels;
import dev.devicedrive.screen.TextMatch;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Guesses what a control does from its label and id, in several common languages. */
final class ControlWords {
  private static final int COMMAND_WORDS = 2;

  private static final Pattern CAMEL_CASE_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  /** Found anywhere in a label or id. A final star stands for any ending. */
  private static final List<String> IRREVERSIBLE =
      phrases(
          """
          delete, del, remove, erase, discard, clear, reset, wipe, destroy, empty, uninstall, \
          install, deactivate, disable, disconnect, revoke, unsubscribe, subscribe, unlink, \
          block, report, archive, move to, pay, buy, purchase, checkout, check out, place order, \
          place your order, order now, complete, reorder, book, reserve, donate, transfer, \
          withdraw, deposit, sell, bid, redeem, upgrade, renew, refund, send, resend, submit, \
          post, publish, invite, call, confirm, approve, accept, agree, reject, decline, save, \
          apply, add to, sign out, signout, log out, logout, log off, logoff, sign off, leave, \
          close account, close my account, cancel order, cancel subscription, cancel booking, \
          cancel my, make payment, make a payment, trash, \
          end, terminate, restart, shut down, power off, force stop, start trial, \
          free trial, follow, unfollow, vote, \
          lösch*, entfern*, verwerfen, bezahl*, zahlen, zahlungspflichtig, kostenpflichtig, kaufen, \
          kasse, bestellen, buchen, senden, absenden, abschicken, überweisen, abmelden, ausloggen, \
          bestätigen, kündigen, zurücksetzen, speichern, \
          supprim*, effacer, retirer, payer, acheter, commander, envoyer, valider, confirmer, \
          déconne*, résilier, réinitialiser, publier, enregistrer, \
          elimin*, borrar, quitar, pagar, comprar, enviar, confirmar, cerrar sesión, salir, \
          realizar pedido, transferir, publicar, guardar, restablecer, \
          excluir, apagar, remover, sair, terminar sessão, finalizar, salvar, \
          cancella, rimuovi, paga, acquista, compra, invia, conferma, esci, disconnetti, salva, \
          verwijder*, betalen, afrekenen, kopen, verzend*, verstu*, uitloggen, afmelden, bevestig*, \
          usuń, zapłać, kup, wyślij, wyloguj, sil, öde, satın al, gönder, çıkış, onayla, \
          hapus, bayar, beli, kirim, keluar, xóa, thanh toán, mua, gửi, đăng xuất, \
          удал*, оплат*, купить, отправ*, выйти, выход, подтверд*, оформить, сбросить, сохранить, \
          видалити, надіслати, вийти, حذف, دفع, ادفع, شراء, إرسال, خروج, تأكيد, \
          हटा*, भुगतान, खरीद*, भेज*, लॉग आउट, ลบ, ชำระ, ซื้อ, ส่ง, ออกจากระบบ, \
          删除, 刪除, 移除, 清除, 清空, 支付, 付款, 购买, 購買, 下单, 结算, 結帳, 发送, 發送, 傳送, \
          提交, 确认, 確認, 退出, 登出, 注销, 转账, 保存, 发布, \
          削除, 消去, 支払, 購入, 注文する, 確定, 送信, 送金, ログアウト, サインアウト, 退会, 解約, \
          삭제, 결제, 구매, 주문하기, 전송, 보내기, 송금, 제출, 로그아웃, 탈퇴, 저장\
          """);

  /** On a form these submit it. Elsewhere they only lead to one, which is harmless. */
  private static final List<String> SENDS_FORM =
      phrases(
          """
          sign in, signin, log in, login, sign up, signup, register, create, continue, next, done, \
          ok, verify, update, finish, anmelden, registrieren, weiter, fertig, connexion, \
          se connecter, continuer, suivant, iniciar sesión, entrar, continuar, siguiente, accedi, \
          avanti, войти, далее, 登录, 登入, 注册, 下一步, 完成, ログイン, 登録, 次へ, 로그인, 다음\
          """);

  private static final List<String> BACK =
      phrases(
          """
          back, go back, navigate up, back button, btn back, button back, zurück, nach oben, \
          retour, atrás, volver, voltar, indietro, terug, назад, 返回, 戻る, 上へ移動, 뒤로\
          """);

  private static final List<String> DISMISSES =
      phrases(
          """
          cancel, close, dismiss, not now, later, maybe later, abbrechen, schließen, annuler, \
          fermer, cancelar, cerrar, fechar, annulla, chiudi, annuleren, sluiten, отмена, закрыть, \
          取消, 关闭, 關閉, キャンセル, 閉じる, 취소, 닫기\
          """);

  private ControlWords() {}

  static boolean looksIrreversible(Element element) {
    return mentions(element, IRREVERSIBLE)
        || commandTexts(element).anyMatch(s -> s.startsWith("cancel "));
  }

  static boolean sendsForm(Element element) {
    return mentions(element, SENDS_FORM);
  }

  static boolean goesBack(Element element) {
    return BACK.contains(TextMatch.unaccentedLetters(element.label()))
        || BACK.contains(id(element));
  }

  /** By its whole label only: "Cancel" is not "Cancel order". */
  static boolean dismisses(Element element) {
    return DISMISSES.contains(TextMatch.unaccentedLetters(element.label()));
  }

  private static boolean mentions(Element element, List<String> phrases) {
    String text = commandTexts(element).collect(joining(" | ", " ", " | " + id(element) + " "));
    return phrases.stream().anyMatch(phrase -> hasPhrase(text, phrase));
  }

  /**
   * The parts of a label that may be a command: the first, and any short one, as in "Ada · Sign
   * out". A later long part only describes where the row leads.
   */
  private static Stream<String> commandTexts(Element element) {
    List<String> parts =
        Labels.parts(element.label()).stream().map(TextMatch::unaccentedLetters).toList();
    return Stream.concat(
        parts.stream().limit(1),
        parts.stream().skip(1).filter(part -> part.split(" ", -1).length <= COMMAND_WORDS));
  }

  private static boolean hasPhrase(String text, String phrase) {
    return phrase.endsWith("*")
        ? text.contains(" " + phrase.substring(0, phrase.length() - 1))
        : TextMatch.hasExactPhrase(text, phrase);
  }

  private static String id(Element element) {
    return TextMatch.unaccentedLetters(CAMEL_CASE_BREAK.matcher(element.id()).replaceAll(" "));
  }

  private static List<String> phrases(String list) {
    return Stream.of(list.split(",", -1))
        .map(phrase -> TextMatch.unaccentedLetters(phrase) + (phrase.endsWith("*") ? "*" : ""))
        .toList();
  }
}
