package dev.devicedrive.testcase.file;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/**
 * JSON as a person wrote it, with comments and trailing commas. It knows where each value stands,
 * so a fault can name its line, and one value can be replaced without touching the rest.
 */
final class JsonText {
  private static final ObjectReader LENIENT =
      Json.MAPPER
          .reader()
          .withFeatures(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES);
  private static final String CORRECT = "Correct that line and run it again.";

  private final Path file;
  private final String text;
  private final Map<JsonPointer, Span> spans = new HashMap<>();
  private final JsonNode root;

  private record Span(int line, int start, int end) {}

  JsonText(Path file, String text) {
    this.file = file;
    this.text = text;
    try (JsonParser parser = LENIENT.createParser(text.toCharArray())) {
      if (parser.nextToken() == null) {
        throw fault(1, "The file is empty.");
      }
      locate(parser, JsonPointer.empty());
      if (parser.nextToken() != null) {
        throw fault(
            parser.currentTokenLocation().getLineNr(), "There is more after the test's end.");
      }
      this.root = LENIENT.readTree(text);
    } catch (JacksonException e) {
      throw fault(e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr()), cause(e));
    }
  }

  JsonNode root() {
    return root;
  }

  String text() {
    return text;
  }

  /** The line of the value, or of its nearest ancestor if it is absent. */
  int line(JsonPointer pointer) {
    Span span = spans.get(pointer);
    return span == null ? line(pointer.head()) : span.line();
  }

  /** Reads the value at a place; a failure then names the file and that line. */
  <T> T reading(JsonPointer pointer, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Failure failure) {
      throw placed(failure, line(faultyField(pointer, failure)));
    }
  }

  /** The value at this pointer as it is written: 1.50 is not 1.5. */
  String written(JsonPointer pointer) {
    Span span = Objects.requireNonNull(spans.get(pointer));
    return text.substring(span.start(), span.end());
  }

  /** A copy in which the existing value at this pointer is replaced. */
  JsonText with(JsonPointer pointer, String value) {
    Span span = Objects.requireNonNull(spans.get(pointer));
    return new JsonText(file, text.substring(0, span.start()) + value + text.substring(span.end()));
  }

  /**
   * The field that a failure is about, which is the first name quoted in its message; otherwise the
   * object itself.
   */
  private JsonPointer faultyField(JsonPointer object, Failure failure) {
    String fromQuote = failure.getMessage().replaceFirst("^[^\"]*", "");
    return root.at(object).propertyNames().stream()
        .filter(name -> fromQuote.startsWith(Json.quote(name)))
        .findFirst()
        .map(object::appendProperty)
        .orElse(object);
  }

  private void locate(JsonParser parser, JsonPointer pointer) {
    TokenStreamLocation start = parser.currentTokenLocation();
    if (spans.containsKey(pointer)) {
      throw fault(
          start.getLineNr(), Json.quote(pointer.last().getMatchingProperty()) + " is given twice.");
    }
    int length = 0;
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        locate(parser, pointer.appendProperty(name));
      }
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
        locate(parser, pointer.appendIndex(index));
      }
    } else if (parser.hasToken(JsonToken.VALUE_STRING)) {
      parser.finishToken();
    } else {
      length = parser.getStringLength();
    }
    long end =
        length > 0 ? start.getCharOffset() + length : parser.currentLocation().getCharOffset();
    spans.put(pointer, new Span(start.getLineNr(), (int) start.getCharOffset(), (int) end));
  }

  /** Jackson's words, without its settings' names or a bare word, which could be a password. */
  private static String cause(JacksonException e) {
    String said = e.getOriginalMessage();
    if (e instanceof UnexpectedEndOfInputException || said.contains("end-of-input")) {
      return "The file ends too soon: a closing bracket or quote is missing.";
    }
    if (said.contains("expecting comma")) {
      return "A comma or a closing bracket is missing here, or at the end of the line before.";
    }
    if (said.matches("(?s).*(code 822[01]|code 821[67]|[“”‘’]).*")) {
      return "JSON needs straight quotes (\"), not curly ones.";
    }
    if (said.startsWith("Unrecognized token") || said.startsWith("Non-standard token")) {
      return "A text lacks its quotes.";
    }
    if (said.contains("CTRL-CHAR")) {
      return "A text lacks its closing quote, or holds a line break or tab; write those as \\n and \\t.";
    }
    return "This is not JSON: %s."
        .formatted(Texts.shorten(said.replaceFirst("(?s)\\s*\\((for|from|not) .*", ""), 160));
  }

  private Failure fault(int line, String message) {
    return placed(Failure.badInput(message, CORRECT), line);
  }

  Failure placed(Failure failure, int line) {
    return placed(failure, file, line);
  }

  /** Names a place before the failure's message. Its fields keep the place that was named first. */
  static Failure placed(Failure failure, Path file, int line) {
    Failure placed = failure.at(file + ", line " + line);
    return failure.details().has("line")
        ? placed
        : placed.with("file", file.toString()).with("line", line);
  }
}
