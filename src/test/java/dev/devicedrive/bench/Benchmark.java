package dev.devicedrive.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code scripts/benchmark} runs, from the project's root. */
public final class Benchmark {
  private static final Path PAGE = Path.of("docs/performance.md");
  private static final String BEGIN = "<!-- benchmark -->\n";
  private static final String END = "<!-- /benchmark -->";

  private Benchmark() {}

  private interface Measure {
    List<Row> run(Programs programs) throws IOException;
  }

  public static void main(String[] arguments) throws IOException {
    Map<String, Measure> measures = measures();
    List<String> names = new ArrayList<>(List.of(arguments));
    boolean write = names.remove("--write");
    if (!measures.keySet().containsAll(names) || (write && !names.isEmpty())) {
      System.err.println("Give --write, or any of: " + String.join(" ", measures.keySet()));
      System.exit(64);
    }
    List<Row> rows = new ArrayList<>();
    try (Programs programs = new Programs()) {
      for (String name : names.isEmpty() ? measures.keySet() : names) {
        System.err.println("Measuring " + name);
        rows.addAll(measures.get(name).run(programs));
      }
    }
    String table = table(rows);
    System.out.print(table);
    if (write) {
      write(table);
    }
    System.exit(rows.stream().allMatch(Row::holds) ? 0 : 1);
  }

  private static Map<String, Measure> measures() {
    Map<String, Measure> measures = new LinkedHashMap<>();
    measures.put("start", Start::measure);
    measures.put("flow", Flow::measure);
    measures.put("trips", Trips::measure);
    measures.put("phone", SlowPhone::measure);
    measures.put("demo", DemoFlow::measure);
    measures.put("motion", Motion::measure);
    measures.put("step", Steps::bySize);
    measures.put("growth", Steps::byHistory);
    measures.put("replay", Replay::measure);
    measures.put("hooks", Hooks::measure);
    return measures;
  }

  private static String table(List<Row> rows) {
    return "| Measure | Result | Target | Holds |\n|---|---|---|---|\n"
        + rows.stream().map(Row::markdown).collect(Collectors.joining())
        + "\nMeasured on %s: %s on %s, %d cores, Java %s.\n"
            .formatted(
                LocalDate.now(ZoneOffset.UTC),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.version"));
  }

  private static void write(String table) throws IOException {
    String page = Files.readString(PAGE);
    String before = page.substring(0, page.indexOf(BEGIN));
    Files.writeString(PAGE, before + BEGIN + table + page.substring(page.indexOf(END)));
  }
}
