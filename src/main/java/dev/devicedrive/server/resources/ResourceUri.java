package dev.devicedrive.server.resources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A resource's URI taken apart and decoded. A plus is a space only in the query. */
record ResourceUri(List<String> segments, Fields query, boolean hasQuery) {
  static final String SCHEME = "automobile:";
  private static final int LONGEST = 8_192;

  /**
   * {@code NOT_FOUND} for another scheme, {@code BAD_INPUT} for a URI that is malformed or
   * ambiguous.
   */
  static ResourceUri parse(String uri) {
    if (!uri.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      throw unknown(uri);
    }
    if (uri.length() > LONGEST) {
      throw Failure.badInput(
          "The URI has over %d characters.".formatted(LONGEST), "Use one from a listing.");
    }
    String[] parts = uri.substring(SCHEME.length()).split("\\?", 2);
    String query = parts.length > 1 ? parts[1] : "";
    return new ResourceUri(
        Arrays.stream(parts[0].split("/", -1)).map(ResourceUri::decode).toList(),
        query(query),
        !query.isEmpty());
  }

  /** The URI of these segments, each encoded in full. */
  static String of(Stream<String> segments) {
    return segments
        .map(segment -> URLEncoder.encode(segment, UTF_8).replace("+", "%20"))
        .collect(Collectors.joining("/", SCHEME, ""));
  }

  static Failure unknown(String uri) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is no resource %s.".formatted(Json.quote(Texts.shorten(uri, 200))),
        "resources/list and resources/templates/list name them all.");
  }

  private static Fields query(String text) {
    ObjectNode json = Json.object();
    for (String pair : text.replace('+', ' ').split("&", -1)) {
      String[] sides = pair.split("=", 2);
      String key = decode(sides[0]);
      if (json.has(key)) {
        throw Failure.badInput(
            "The query has %s twice.".formatted(Json.quote(Texts.shorten(key, 60))),
            "Give each key once.");
      }
      if (!pair.isEmpty()) {
        json.put(key, sides.length > 1 ? decode(sides[1]) : "");
      }
    }
    return new Fields(json);
  }

  private static String decode(String text) {
    String[] pieces = text.split("%", -1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(pieces[0].getBytes(UTF_8));
    for (int i = 1; i < pieces.length; i++) {
      if (!pieces[i].matches("(?s)\\p{XDigit}{2}.*")) {
        throw badEncoding();
      }
      bytes.write(HexFormat.fromHexDigits(pieces[i], 0, 2));
      bytes.writeBytes(pieces[i].substring(2).getBytes(UTF_8));
    }
    return Texts.utf8(bytes.toByteArray()).orElseThrow(ResourceUri::badEncoding);
  }

  private static Failure badEncoding() {
    return Failure.badInput(
        "The URI's percent-encoding is not valid UTF-8.", "Write a percent sign itself as %25.");
  }
}
