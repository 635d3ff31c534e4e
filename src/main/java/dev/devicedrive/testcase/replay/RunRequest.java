package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.testcase.file.AppChoice;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a caller wants replayed.
 *
 * @param names of tests or suite folders
 * @param udids every test runs on each; with none, each starts as its recording did
 * @param app takes the place of each test's own
 * @param variables values for every test, which win over its data
 * @param retries how many more times a test that did not pass is tried
 * @param update whether repairs are written to the tests' files
 */
public record RunRequest(
    List<String> names,
    List<String> udids,
    AppChoice app,
    Map<String, String> variables,
    int retries,
    Shard shard,
    boolean update,
    String clientName) {
  public static final int MOST_RETRIES = 10;

  /** One of several equal shares of the tests and their rows, which are dealt out in turn. */
  public record Shard(int number, int of) {
    public static final Shard ALL = new Shard(1, 1);

    /** From a text such as {@code 2/4}. */
    public static Shard parse(String text) {
      Matcher parts = Pattern.compile("([1-9]\\d{0,5})/([1-9]\\d{0,5})").matcher(text.strip());
      if (!parts.matches() || Integer.parseInt(parts.group(1)) > Integer.parseInt(parts.group(2))) {
        throw Failure.badInput(
            "%s is not a shard.".formatted(Json.quote(Texts.shorten(text, 40))),
            "Write I/N with I from 1 to N, such as 2/4.");
      }
      return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    boolean has(int index) {
      return index % of == number - 1;
    }
  }
}
