package dev.devicedrive.testcase.replay;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.store.RunRecord.Problem;
import dev.devicedrive.core.store.RunRecord.Result;
import dev.devicedrive.core.store.RunRecord.Status;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as CI servers read them: a suite for each device. A healed test is one that passed. */
public final class JUnitXml {
  /** What XML 1.0 cannot hold, even escaped. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[^\\t\\n\\r\\x{20}-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  private final XMLStreamWriter xml;

  private JUnitXml(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static RedactedText of(List<Result> results) {
    StringWriter text = new StringWriter();
    try {
      new JUnitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).all(results);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("A string takes whatever is written to it", e);
    }
    return RedactedText.alreadyRedacted(text + "\n");
  }

  /**
   * The file's content until the run finishes, so that CI does not show an interrupted run as
   * passed.
   */
  public static RedactedText unfinished() {
    return RedactedText.alreadyRedacted(
        """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuites name="device-drive" tests="1" failures="0" errors="1">
          <testsuite name="device-drive" tests="1" failures="0" errors="1">
            <testcase name="run" classname="device-drive">
              <error message="The run did not finish. Its output says why."/>
            </testcase>
          </testsuite>
        </testsuites>
        """);
  }

  private void all(List<Result> results) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    open(0, "testsuites");
    totals("device-drive", results);
    Map<String, List<Result>> byDevice =
        results.stream().collect(groupingBy(ResultSummary::device, LinkedHashMap::new, toList()));
    for (Map.Entry<String, List<Result>> suite : byDevice.entrySet()) {
      open(1, "testsuite");
      totals(suite.getKey(), suite.getValue());
      for (Result result : suite.getValue()) {
        testCase(result);
      }
      close(1);
    }
    close(0);
    xml.flush();
  }

  private void totals(String name, List<Result> results) throws XMLStreamException {
    attribute("name", name);
    attribute("tests", results.size());
    attribute("failures", results.stream().filter(r -> r.status() == Status.FAILED).count());
    attribute("errors", results.stream().filter(r -> r.status() == Status.ERROR).count());
    attribute("time", seconds(results.stream().mapToLong(Result::durationMs).sum()));
  }

  private void testCase(Result result) throws XMLStreamException {
    open(2, "testcase");
    attribute("name", result.title());
    attribute("classname", ResultSummary.device(result));
    attribute("time", seconds(result.durationMs()));
    Problem problem = result.failure();
    if (problem != null) {
      open(3, result.status() == Status.FAILED ? "failure" : "error");
      attribute("type", problem.error());
      attribute("message", ResultSummary.problem(problem));
      textAndClose(evidence(result, problem));
    }
    for (Result attempt : result.otherAttempts()) {
      otherAttempt(attempt, problem == null);
    }

    List<String> lines = new ArrayList<>(List.of("Status: " + result.status().word()));
    if (result.sessionId() != null) {
      lines.add(
          "Session: " + result.sessionId() + (result.device().simulated() ? " (simulated)" : ""));
    }
    ResultSummary.skipped(result).forEach(step -> lines.add("Skipped: " + step));
    lines.addAll(ResultSummary.repairs(result));
    if (problem == null) {
      lines.addAll(ResultSummary.appProblems(result));
    }
    open(3, "system-out");
    textAndClose(String.join("\n", lines));
    close(2);
  }

  /** In the form of Maven's Surefire, which CI servers read as a flaky or a repeated test. */
  private void otherAttempt(Result attempt, boolean flaky) throws XMLStreamException {
    Problem problem = Objects.requireNonNull(attempt.failure());
    if (attempt.status() == Status.FAILED) {
      open(3, flaky ? "flakyFailure" : "rerunFailure");
    } else {
      open(3, flaky ? "flakyError" : "rerunError");
    }
    attribute("type", problem.error());
    attribute("message", ResultSummary.problem(problem));
    open(4, "stackTrace");
    textAndClose(evidence(attempt, problem));
    close(3);
  }

  private static String evidence(Result result, Problem problem) {
    return Stream.of(
            List.of(ResultSummary.problem(problem)),
            ResultSummary.details(problem),
            ResultSummary.appProblems(result))
        .flatMap(List::stream)
        .collect(Collectors.joining("\n"));
  }

  private void open(int depth, String element) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
  }

  private void close(int depth) throws XMLStreamException {
    textAndClose("\n" + "  ".repeat(depth));
  }

  private void textAndClose(String text) throws XMLStreamException {
    xml.writeCharacters(allowed(text));
    xml.writeEndElement();
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, allowed(value.toString()));
  }

  private static String allowed(String text) {
    return FORBIDDEN.matcher(text).replaceAll("\uFFFD");
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }
}
