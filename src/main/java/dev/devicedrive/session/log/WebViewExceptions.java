package dev.devicedrive.session.log;

import dev.devicedrive.core.store.AppProblem;
import dev.devicedrive.device.webdriver.log.LogItem.Fault;
import dev.devicedrive.device.webdriver.log.LogType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Android has a web view's uncaught exception both in logcat and in the page's console. */
final class WebViewExceptions {
  private static final int MOST_KEPT = 200;

  /** As much of the message as both logs write alike. */
  private static final Pattern MESSAGE =
      Pattern.compile("Uncaught (?:\\(in promise\\) )?[^\"(…\\n]{0,60}");

  /** Those that only one of the two logs has shown so far. */
  private final Deque<Seen> seenOnce = new ArrayDeque<>();

  private record Seen(boolean inLogcat, String message) {}

  /** Whether the other log has shown this fault already. */
  boolean isRepeat(LogType type, Fault fault) {
    Matcher found = MESSAGE.matcher(fault.summary());
    if (fault.kind() != AppProblem.Kind.EXCEPTION || !found.find()) {
      return false;
    }
    boolean inLogcat = type == LogType.LOGCAT;
    String message = found.group().strip();
    if (seenOnce.remove(new Seen(!inLogcat, message))) {
      return true;
    }
    seenOnce.add(new Seen(inLogcat, message));
    if (seenOnce.size() > MOST_KEPT) {
      seenOnce.remove();
    }
    return false;
  }
}
