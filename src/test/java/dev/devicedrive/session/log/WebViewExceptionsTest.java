package dev.devicedrive.session.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import dev.devicedrive.device.webdriver.log.LogType;
import org.junit.jupiter.api.Test;

class WebViewExceptionsTest {
  @Test
  void anExceptionInBothLogsIsNewOnceEachTimeThatItIsThrown() {
    WebViewExceptions seen = new WebViewExceptions();
    Fault ofPage = exception("Uncaught TypeError: x is null (https://shop.example/a.js:3)");
    Fault ofLogcat =
        exception("\"Uncaught TypeError: x is null\", source: https://shop.example/a.js (3)");
    assertThat(seen.isRepeat(LogType.CHROME_CONSOLE, ofPage)).isFalse();
    assertThat(seen.isRepeat(LogType.LOGCAT, exception("\"Uncaught RangeError: y\""))).isFalse();
    assertThat(seen.isRepeat(LogType.LOGCAT, ofLogcat)).isTrue();
    assertThat(seen.isRepeat(LogType.LOGCAT, ofLogcat)).isFalse();
    assertThat(seen.isRepeat(LogType.LOGCAT, ofLogcat)).isFalse();
    assertThat(seen.isRepeat(LogType.CHROME_CONSOLE, ofPage)).isTrue();
  }

  private static Fault exception(String summary) {
    return new Fault(AppProblem.Kind.EXCEPTION, summary, "", false);
  }
}
