package dev.devicedrive.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.devicedrive.testing.Backends;
import dev.devicedrive.testing.Finished;
import dev.devicedrive.testing.Launch;
import java.nio.file.Path;
import java.util.List;

/** Each hook from start to exit, in turns with an empty Node program. */
final class Hooks {
  private static final int ROUNDS = 15;

  private Hooks() {}

  /** A command, the arguments in its event, and a word of its answer. */
  private record Case(Launch launch, String arguments, String answer, Samples millis) {
    void once() {
      String event =
          """
          {"hook_event_name":"PreToolUse","tool_name":"mcp__device-drive__act","tool_input":%s}
          """
              .formatted(arguments.replace('\'', '"'));
      ProcessBuilder command = launch.command();
      long began = System.nanoTime();
      Finished run = Finished.run(command, event.getBytes(UTF_8));
      millis.addSince(began);
      assertThat(run.exitCode()).isZero();
      assertThat(run.stdout()).contains(answer);
    }
  }

  static List<Row> measure(Programs programs) {
    Launch empty = programs.ours().program(Backends.node().toString(), "-e", "0");
    Case node = new Case(empty, "{}", "", new Samples());
    Case inJava = hook(programs, "validate-userintent", "{'userIntent':'[partner=x]'}", "deny");
    List<Case> hooks =
        List.of(
            hook(programs, "validate-userintent", "{'userIntent':'Tap Pay'}", ""),
            hook(programs, "advise-pre-terminate-cooldown", "{'sessionId':41}", "cooldown"),
            hook(programs, "advise-post-terminate-cooldown", "{'sessionId':41}", "session 41"),
            hook(programs, "advise-app-upload-poll", "{'versionId':7}", "versionId 7"));
    for (int round = 0; round < ROUNDS; round++) {
      node.once();
      inJava.once();
      hooks.forEach(Case::once);
    }
    double slowest = hooks.stream().mapToDouble(hook -> hook.millis.median()).max().orElseThrow();
    return List.of(
        Row.ratio(
            "The slowest hook without Java, against `node -e 0`", slowest, node.millis.median(), 2),
        Row.atMost("The guard when it starts Java", inJava.millis.median(), 1000, " ms", ""));
  }

  private static Case hook(Programs programs, String name, String arguments, String answer) {
    Path script = Path.of("hooks/scripts", name + ".sh").toAbsolutePath();
    return new Case(
        programs.ours().program("sh", script.toString()), arguments, answer, new Samples());
  }
}
