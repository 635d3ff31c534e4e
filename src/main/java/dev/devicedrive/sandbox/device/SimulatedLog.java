package dev.devicedrive.sandbox.device;

import dev.devicedrive.sandbox.app.Shop;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** A phone's log, in the format of logcat or of an iPhone's system log, and its crash reports. */
public final class SimulatedLog {
  private static final int MOST_LINES = 2000;
  private static final int SYSTEM_PID = 612;
  private static final int DRIVER_PID = 4001;
  private static final DateTimeFormatter ANDROID_TIME =
      DateTimeFormatter.ofPattern("MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter IOS_TIME =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US).withZone(ZoneOffset.UTC);

  private static final String ANDROID_CRASH =
      """
      FATAL EXCEPTION: main
      Process: %1$s, PID: %2$d
      java.lang.IllegalStateException: The shop was asked to crash
      \tat %1$s.Actions.run(Actions.kt:42)
      \tat %1$s.MainActivity.onClick(MainActivity.kt:118)
      \tat android.view.View.performClick(View.java:7659)
      \tat android.os.Looper.loop(Looper.java:294)
      \tat android.app.ActivityThread.main(ActivityThread.java:8177)""";
  private static final String IOS_CRASH =
      "Shop/Actions.swift:42: Fatal error: The shop was asked to crash";
  private static final String IOS_REPORT =
      """
      {"app_name":"Shop","bundleID":"%s","bug_type":"309"}
      {"pid":%d,"exception":{"type":"EXC_BREAKPOINT","signal":"SIGTRAP"},"faultingThread":0,
       "threads":[{"frames":[{"imageIndex":0,"symbol":"Actions.run()","sourceFile":"Actions.swift","sourceLine":42},
                             {"imageIndex":1,"symbol":"-[UIApplication sendAction:to:from:forEvent:]"}]}],
       "usedImages":[{"name":"Shop"},{"name":"UIKitCore"}]}""";

  /** An entry as a driver gives it. */
  public record Entry(long timestamp, String level, String message) {}

  private final boolean ios;
  private final Deque<Entry> lines = new ArrayDeque<>();
  private final List<Entry> unreadReports = new ArrayList<>();
  private int unread;
  private int pid = 4241;
  private boolean running;

  public SimulatedLog(boolean ios) {
    this.ios = ios;
  }

  /** Logs the app's start or its crash, if either has come since the last call. */
  public synchronized void follow(boolean runsNow, boolean crashed, Instant now) {
    if (runsNow && !running) {
      pid++;
      if (ios) {
        add(
            now,
            SYSTEM_PID,
            "Notice",
            "runningboardd",
            "Now tracking process: [application<%s>:%d]".formatted(Shop.APP_ID, pid));
      } else {
        add(
            now,
            SYSTEM_PID,
            "I",
            "ActivityManager",
            "Start proc %d:%s/u0a190 for top-activity".formatted(pid, Shop.APP_ID));
      }
      add(now, pid, ios ? "Notice" : "I", "Shop", "Trail Shop has started");
      add(
          now,
          SYSTEM_PID + 1,
          ios ? "Error" : "E",
          "wifid",
          "Scan failed: the simulated phone has no radio");
    } else if (running && crashed) {
      if (ios) {
        add(now, pid, "Notice", "Shop", IOS_CRASH);
        unreadReports.add(
            new Entry(now.toEpochMilli(), "ALL", IOS_REPORT.formatted(Shop.APP_ID, pid)));
      } else {
        add(now, pid, "E", "AndroidRuntime", ANDROID_CRASH.formatted(Shop.APP_ID, pid));
      }
    }
    running = runsNow;
  }

  /** Both drivers write what they type to the phone's log. */
  public synchronized void typed(String text, Instant now) {
    add(
        now,
        DRIVER_PID,
        ios ? "Notice" : "I",
        ios ? "WebDriverAgentRunner-Runner" : "appium",
        "Sending keys: " + text);
  }

  /** What is new in the log of this type; empty if the phone has no such log. */
  public synchronized Optional<List<Entry>> take(String type) {
    if (ios && type.equals("crashlog")) {
      List<Entry> reports = List.copyOf(unreadReports);
      unreadReports.clear();
      return Optional.of(reports);
    }
    if (!type.equals(ios ? "syslog" : "logcat")) {
      return Optional.empty();
    }
    List<Entry> fresh = lines.stream().skip(Math.max(0, lines.size() - unread)).toList();
    unread = 0;
    return Optional.of(fresh);
  }

  public synchronized String text() {
    return lines.stream().map(line -> line.message() + "\n").collect(Collectors.joining());
  }

  private void add(Instant now, int process, String level, String tag, String message) {
    String start =
        ios
            ? "%s iPhone %s[%d] <%s>: ".formatted(IOS_TIME.format(now), tag, process, level)
            : "%s %5d %5d %s %s: "
                .formatted(ANDROID_TIME.format(now), process, process, level, tag);
    for (String line : message.lines().toList()) {
      lines.addLast(new Entry(now.toEpochMilli(), "ALL", start + line));
      unread++;
      if (lines.size() > MOST_LINES) {
        lines.removeFirst();
      }
    }
  }
}
