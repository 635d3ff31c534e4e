package dev.devicedrive.device.webdriver.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogParsersTest {
  private static final String APP = "com.example.trailshop";

  @Test
  void logcatsReportsAreFoundAmongOtherLinesAndOnlyTheAppsCount() {
    assertThat(
            faults(
                LogType.LOGCAT,
                """
        --------- beginning of crash
        01-02 03:04:05.100   600   610 I ActivityManager: Start proc 42:com.example.trailshop/u0a1 for top-activity
        01-02 03:04:05.200   600   611 E ActivityManager: ANR in com.example.trailshop (com.example.trailshop/.Main)
        01-02 03:04:05.200   700   700 I Wifi    : in between
        01-02 03:04:05.201   600   611 E ActivityManager: PID: 42
        01-02 03:04:05.201   600   611 E ActivityManager: Reason: Input dispatching timed out
        01-02 03:04:05.300   600   611 E ActivityManager: ANR in com.example.trailshop.beta
        01-02 03:04:05.400    43    43 E AndroidRuntime: FATAL EXCEPTION: main
        01-02 03:04:05.400    43    43 E AndroidRuntime: Process: com.example.trailshop:sync, PID: 43
        01-02 03:04:05.400    43    43 E AndroidRuntime: java.io.IOException: full
        01-02 03:04:05.500    44    45 F libc    : Fatal signal 11 (SIGSEGV) in tid 45 (Render), pid 44 (ample.trailshop)
        01-02 03:04:05.600    90    90 F DEBUG   : *** *** *** *** ***
        01-02 03:04:05.600    90    90 F DEBUG   : pid: 44, tid: 45, name: Render  >>> com.example.trailshop <<<
        01-02 03:04:05.601    90    90 F DEBUG   :       #00 pc 0004f2a0  /data/app/libmap.so (draw+16)
        01-02 03:04:05.700    55    55 F libc    : Fatal signal 6 (SIGABRT) in tid 55 (camera), pid 55 (camera)
        01-02 03:04:05.800    55    55 E ReactNativeJS: of another app
        01-02 03:04:05.900    42    42 I chromium: [INFO:CONSOLE(3)] "Uncaught TypeError: x", source: a.js (3)
        01-02 03:04:05.900    42    42 E chromium: [ERROR:simple_index_file.cc(614)] Could not reconstruct index
        E/ReactNativeJS(   42): in the brief format
        """))
        .containsExactly(
            "anr, stopped: ANR in com.example.trailshop (com.example.trailshop/.Main)\nReason: Input dispatching timed out",
            "crash: java.io.IOException: full",
            "crash, stopped: Fatal signal 11 (SIGSEGV) in tid 45 (Render), pid 44 (ample.trailshop)",
            "crash:       #00 pc 0004f2a0  /data/app/libmap.so (draw+16)",
            "exception: \"Uncaught TypeError: x\", source: a.js (3)",
            "console: in the brief format");
  }

  @Test
  void theSystemLogOfAnIphoneAndOfASimulatorIsRead() {
    assertThat(
            faults(
                LogType.SYSLOG,
                """
        Jan  2 03:04:05 Adas-iPhone SpringBoard(FrontBoard)[33] <Notice>: [app<com.example.trailshop(1F)>:42] Now running
        Jan  2 03:04:05 Adas-iPhone Runner(UIKitCore)[42] <Error>: Unable to satisfy constraints
        Jan  2 03:04:05 Adas-iPhone Mail(CoreFoundation)[50] <Notice>: *** Terminating app due to uncaught exception 'Other'
        Jan  2 03:04:06 Adas-iPhone Runner(CoreFoundation)[42] <Notice>: *** Terminating app due to uncaught exception 'NSRangeException'
        *** First throw call stack:
        2026-01-02 03:04:07.100 E  TrailShop[43:1a2b] [com.facebook.react.log:javascript] pay failed
        """))
        .containsExactly(
            "crash, stopped: Terminating app due to uncaught exception 'NSRangeException'",
            "console: pay failed");
  }

  @Test
  void aCrashReportInTextIsReadAndAnotherAppsIsNot() {
    String report =
        "Process: Shop [42]\nIdentifier: %s\n\nException Type:  EXC_CRASH\n\nThread 0 Crashed:\n0 Shop pay()\n\nThread 1:\n0 idle";

    assertThat(
            faults(
                LogType.CRASH_REPORTS,
                Stream.of(report.formatted(APP), report.formatted("com.other"))
                    .map(LogEntry::ofLine)))
        .containsExactly("crash: Exception Type:  EXC_CRASH\nThread 0 Crashed:\n0 Shop pay()");
  }

  @Test
  void aBrowsersOwnRequestsAreNoProblemAndSafarisEntriesAreRead() {
    assertThat(
            faults(
                LogType.CHROME_CONSOLE,
                Stream.of(
                        "http://shop.example/favicon.ico - Failed to load resource: the server responded with a status of 404 ()",
                        "http://shop.example/pay - Failed to load resource: net::ERR_FAILED",
                        "http://shop.example/a.js?v=1 9:4 \"a \\\"b\\\" \\u003Cc>\" 3",
                        "http://shop.example/a.js 0:4 Uncaught Error: password hunt…r22 refused",
                        "{\"source\":\"javascript\",\"text\":\"TypeError: x\",\"url\":\"http://shop.example/b.js\",\"line\":7}")
                    .map(message -> new LogEntry(0, "SEVERE", "", message))))
        .containsExactly(
            "request: net::ERR_FAILED http://shop.example/pay",
            "console: a \"b\" <c> 3 (http://shop.example/a.js:10)",
            "exception: Uncaught Error: password … refused (http://shop.example/a.js:1)",
            "exception: TypeError: x (http://shop.example/b.js:7)");
  }

  private static List<String> faults(LogType type, String log) {
    return faults(type, log.lines().map(LogEntry::ofLine));
  }

  private static List<String> faults(LogType type, Stream<LogEntry> entries) {
    return type.parser(false).parse(entries.toList(), APP).stream()
        .flatMap(item -> item.fault().stream())
        .map(
            fault -> fault.kind().word() + (fault.proof() ? ", stopped: " : ": ") + fault.summary())
        .toList();
  }
}
