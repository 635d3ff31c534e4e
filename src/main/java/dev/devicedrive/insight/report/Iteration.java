package dev.devicedrive.insight.report;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.store.IterationFile;
import dev.devicedrive.core.store.SessionFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What can still be read of one iteration.
 *
 * @param outcome its response, error or verdict; empty where none could be read
 * @param damaged the names of its files that could not be read
 */
record Iteration(
    int number, ObjectNode request, ObjectNode outcome, Path screenshot, List<String> damaged) {
  private static final Pattern FILE = Pattern.compile("iter-(\\d{3,9})\\..*");

  /** Those that left a file, in order. */
  static List<Iteration> allIn(SessionFolder folder) {
    TreeSet<Integer> numbers = new TreeSet<>();
    for (Path file : folder.files()) {
      Matcher name = FILE.matcher(file.getFileName().toString());
      if (name.matches()) {
        numbers.add(Integer.valueOf(name.group(1)));
      }
    }
    return numbers.stream().map(number -> read(folder, number)).toList();
  }

  String tool() {
    return request.path("tool").asString("");
  }

  JsonNode step() {
    return request.path("step");
  }

  String action() {
    return step().path("action").asString("");
  }

  boolean isVerdict() {
    return tool().equals("control") || outcome.has("control");
  }

  boolean failed() {
    return outcome.has("error");
  }

  /** A text field of the outcome, or empty text. */
  String said(String field) {
    return Json.text(outcome.path(field)).orElse("");
  }

  Optional<Long> millis() {
    return Json.number(outcome.path("ms"));
  }

  private static Iteration read(SessionFolder folder, int number) {
    List<String> damaged = new ArrayList<>();
    ObjectNode request =
        read(folder, number, IterationFile.REQUEST, damaged).orElseGet(Json::object);
    ObjectNode outcome =
        read(folder, number, IterationFile.ERROR, damaged)
            .or(() -> read(folder, number, IterationFile.RESPONSE, damaged))
            .or(() -> read(folder, number, IterationFile.CONTROL, damaged))
            .orElseGet(Json::object);
    return new Iteration(
        number, request, outcome, folder.file(number, IterationFile.SCREENSHOT), damaged);
  }

  private static Optional<ObjectNode> read(
      SessionFolder folder, int number, IterationFile part, List<String> damaged) {
    try {
      return folder.read(number, part);
    } catch (Failure unreadable) {
      damaged.add(folder.file(number, part).getFileName().toString());
      return Optional.empty();
    }
  }
}
