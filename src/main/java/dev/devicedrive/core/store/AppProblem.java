package dev.devicedrive.core.store;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.Spelling;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Something that went wrong in the app under test.
 *
 * @param text a few lines, for a reply
 * @param detail all that was logged of it, such as a stack; empty where that adds nothing
 */
public record AppProblem(Kind kind, RedactedText text, RedactedText detail) {
  /** From most to least serious. */
  public enum Kind {
    CRASH,
    ANR,
    EXCEPTION,
    REQUEST,
    CONSOLE;

    @JsonValue
    public String word() {
      return Spelling.snake(this);
    }

    public boolean stopsApp() {
      return this == CRASH || this == ANR;
    }
  }

  public AppProblem {
    Objects.requireNonNull(kind);
    Objects.requireNonNull(text);
    Objects.requireNonNull(detail);
  }

  /** The problems in an iteration's {@link IterationFile#PROBLEMS}. */
  public static List<AppProblem> allIn(ObjectNode file, Redactor redactor) {
    return file.path("problems")
        .valueStream()
        .flatMap(
            problem ->
                Spelling.constant(Kind.class, problem.path("kind").asString(""))
                    .map(
                        kind ->
                            new AppProblem(
                                kind,
                                redactor.text(problem.path("text").asString("")),
                                redactor.text(problem.path("detail").asString(""))))
                    .stream())
        .toList();
  }

  /** The most serious ones, and of those the earliest. */
  public static List<AppProblem> worst(Stream<AppProblem> problems, int most) {
    return problems.distinct().sorted(Comparator.comparing(AppProblem::kind)).limit(most).toList();
  }

  /** As a reply gives it. */
  public ObjectNode brief() {
    return Json.object().put("kind", kind.word()).put("text", text.text());
  }

  public String inFull() {
    return detail.text().isEmpty() ? text.text() : detail.text();
  }
}
