package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.ObjectReader;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;
import tools.jackson.dataformat.csv.CsvSchema;

/** A test's data in a CSV file. The first line names the columns, and each value is text. */
final class CsvRows {
  private static final CsvMapper CSV = new CsvMapper();

  /** Spreadsheets choose one of these by their language. */
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t');

  /** Excel's way to name the separator. */
  private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=([^\"\\r\\n])\"?(?=\\R)");

  private static final String SHAPE =
      "Put the columns' names in the first line, and one run in each line below it.";

  private final Path file;
  private final String text;

  private record Line(int number, List<String> cells) {}

  private CsvRows(Path file, String text) {
    this.file = file;
    this.text = text;
  }

  static List<Map<String, String>> parse(Path file, String text) {
    Matcher named = SEPARATOR_LINE.matcher(text);
    if (named.lookingAt()) {
      return new CsvRows(file, text.substring(named.end())).rows(named.group(1).charAt(0));
    }
    CsvRows csv = new CsvRows(file, text);
    return csv.rows(Collections.max(SEPARATORS, Comparator.comparingInt(csv::columns)));
  }

  /** How many columns the first line has with this separator. */
  private int columns(char separator) {
    try {
      return lines(separator, false, 1).stream().mapToInt(header -> header.cells().size()).sum();
    } catch (Failure unreadable) {
      return 0;
    }
  }

  private List<Map<String, String>> rows(char separator) {
    // Where the names have spaces after their commas, so do the values.
    boolean padded =
        lines(separator, false, 1).stream()
            .flatMap(header -> header.cells().stream().skip(1))
            .anyMatch(name -> name.startsWith(" "));
    List<Line> lines = lines(separator, padded, Integer.MAX_VALUE);
    if (lines.size() < 2) {
      throw fault(1, "It has no row of data, so the test would not run at all.", SHAPE);
    }

    Line header = lines.get(0);
    List<String> names = header.cells().stream().map(String::strip).toList();
    for (String name : names) {
      if (!name.isEmpty() && Collections.frequency(names, name) > 1) {
        throw fault(
            header.number(),
            "Two columns are named %s.".formatted(Json.quote(Texts.shorten(name, 70))),
            SHAPE);
      }
    }
    return lines.stream().skip(1).map(line -> row(line, names, header.number())).toList();
  }

  private Map<String, String> row(Line line, List<String> names, int headerLine) {
    Map<String, String> row = new LinkedHashMap<>();
    for (int column = 0; column < Math.max(names.size(), line.cells().size()); column++) {
      String name = column < names.size() ? names.get(column) : "";
      if (column >= line.cells().size()) {
        if (!name.isEmpty()) {
          throw fault(
              line.number(),
              "It has no cell for the column %s.".formatted(Json.quote(Texts.shorten(name, 70))),
              "Give each row a cell for each column, even an empty one, and delete lines that are not data.");
        }
      } else if (!name.isEmpty()) {
        row.put(name, line.cells().get(column).replace("\r\n", "\n"));
      } else if (!line.cells().get(column).isBlank()) {
        throw fault(
            line.number(),
            "It has a value in column %d, which has no name in line %d."
                .formatted(column + 1, headerLine),
            SHAPE
                + " Delete any title above them, and put quotes around a value that has the separator in it.");
      }
    }
    return row;
  }

  /** The first lines that are not blank. */
  private List<Line> lines(char separator, boolean trim, int most) {
    List<Line> lines = new ArrayList<>();
    int number = 1;
    ObjectReader reader = CSV.reader(CsvSchema.emptySchema().withColumnSeparator(separator));
    try (JsonParser parser =
        (trim ? reader.with(CsvReadFeature.TRIM_SPACES) : reader).createParser(text)) {
      while (lines.size() < most && parser.nextToken() == JsonToken.START_ARRAY) {
        number = parser.currentLocation().getLineNr();
        List<String> cells = new ArrayList<>();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          cells.add(parser.getString());
        }
        if (!cells.stream().allMatch(String::isBlank)) {
          lines.add(new Line(number, cells));
        }
      }
    } catch (JacksonException e) {
      throw fault(
          number,
          "A value in quotes does not end where its cell does.",
          "Close the quotes, and write a quote inside them twice.");
    }
    return lines;
  }

  private Failure fault(int line, String message, String next) {
    return JsonText.placed(Failure.badInput(message, next), file, line);
  }
}
