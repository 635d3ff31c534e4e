package dev.devicedrive.insight.report;

import dev.devicedrive.insight.report.StepCard.Note;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the template shows. A session has cards; a run has a matrix and results. */
record ReportPage(
    String kind,
    String id,
    String title,
    Severity severity,
    String outcome,
    String reason,
    boolean simulated,
    List<Fact> facts,
    List<Note> notes,
    List<StepCard> cards,
    @Nullable Matrix matrix,
    List<Result> results,
    List<Fact> links) {

  record Fact(String name, String value) {}

  record Matrix(List<Fact> devices, List<Row> rows) {}

  /** One cell for each device, which is empty where the test did not run on it. */
  record Row(String test, List<List<Result>> cells) {}

  /** One test on one device. */
  record Result(
      String id,
      String test,
      String device,
      boolean simulated,
      Severity severity,
      String status,
      String took,
      List<Note> notes,
      List<StepCard> cards) {
    boolean hasCards() {
      return !cards.isEmpty();
    }

    boolean open() {
      return severity != Severity.GOOD;
    }
  }

  boolean hasCards() {
    return !cards.isEmpty();
  }

  List<StepCard> errors() {
    return cards.stream().filter(card -> card.severity() == Severity.BAD).toList();
  }

  boolean hasErrors() {
    return !errors().isEmpty();
  }
}
