package dev.devicedrive.insight.report;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Texts;
import dev.devicedrive.session.execute.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** An iteration in words, with the app's and the user's text kept apart from ours. */
final class StepSentence {
  private static final int LONGEST_QUOTE = 200;

  private final List<Piece> pieces = new ArrayList<>();
  private final Iteration iteration;

  record Piece(String text, boolean quoted) {}

  private StepSentence(Iteration iteration) {
    this.iteration = iteration;
  }

  static List<Piece> of(Iteration iteration) {
    StepSentence sentence = new StepSentence(iteration);
    switch (iteration.tool()) {
      case "startSession" -> sentence.start();
      case "screen" -> sentence.say("Look at the screen");
      case "control" -> sentence.verdict();
      case "act" -> sentence.step();
      default -> sentence.say("Unknown step");
    }
    return List.copyOf(sentence.pieces);
  }

  static List<Piece> plain(String words) {
    return List.of(new Piece(words, false));
  }

  private void start() {
    String url = iteration.request().path("start").path("url").asString("");
    say(url.isEmpty() ? "First screen" : "Open").quote(url);
  }

  private void verdict() {
    boolean done = iteration.request().path("status").asString("").equalsIgnoreCase("done");
    say(done ? "Done" : "Blocked");
  }

  private void step() {
    String text = field("text");
    switch (iteration.action()) {
      case "tap" -> say("Tap").target("");
      case "doubleTap" -> say("Double-tap").target("");
      case "longPress" -> say("Press and hold").target("");
      case "clear" -> say("Clear").target("");
      case "type" -> typing();
      case "select" -> say("Choose").quote(text).target("in");
      case "scroll" -> say("Scroll").say(word("direction", "down")).target("in");
      case "scrollTo" -> say("Scroll to").target("");
      case "swipe" -> say("Swipe").target("from").destination();
      case "drag" -> say("Drag").target("").destination();
      case "gesture" -> say("Draw a gesture");
      case "key" -> say("Press the key").quote(text);
      case "back" -> say("Go back");
      case "hideKeyboard" -> say("Hide the keyboard");
      case "openUrl" -> say("Open").quote(text);
      case "launchApp" -> say("Launch").quote(text);
      case "terminateApp" -> say("Quit").quote(text);
      case "rotate" -> say("Rotate to").say(word("text", ""));
      case "context" -> say(text.isEmpty() ? "List the contexts" : "Switch to").quote(text);
      case "alert" -> alert(text);
      case "setLocation" -> say("Set the location to").quote(text);
      case "expect" -> expectation();
      case "wait" -> say("Wait").say(Durations.of(Json.number(json("durationMs")).orElse(1000L)));
      case "goTo" -> say("Go to").quote(text);
      case "measureScroll" -> say("Measure scrolling").target("in");
      case "raw" -> say("Send").quote((field("method") + " " + field("path")).strip());
      default -> quote(iteration.action()).target("").quote(text);
    }
  }

  private void typing() {
    say("Type");
    if (!field("secret").isEmpty()) {
      say("the secret").quote(field("secret"));
    } else if (iteration.outcome().has("typedSecret")) {
      say("a secret");
    } else {
      say(field("text").isEmpty() ? "nothing" : "").quote(field("text"));
    }
    target("into").say(json("submit").asBoolean(false) ? "and submit" : "");
  }

  private void alert(String answer) {
    switch (word("text", "")) {
      case "accept" -> say("Accept the alert");
      case "dismiss" -> say("Dismiss the alert");
      default -> say("Answer the alert with").quote(answer);
    }
  }

  private void expectation() {
    say("Expect");
    boolean aimed = iteration.step().propertyNames().stream().anyMatch(Targets.FIELDS::contains);
    if (aimed) {
      target("").say(field("text").isEmpty() ? "" : "with the text");
    }
    String state = word("state", "visible");
    quote(field("text")).say(state.equals("visible") ? "" : "to be " + state);
  }

  /** Names the target as the step did; a ref means nothing to a reader, so by what it was. */
  private StepSentence target(String preposition) {
    JsonNode step = iteration.step();
    JsonNode query = step.has("ref") ? iteration.outcome().path("query") : step;
    JsonNode element = iteration.outcome().path("element");
    String name = query.path("target").asString("");
    String role = query.path("role").asString("");
    String near = query.path("near").asString("");
    if (!(name + role + near).isEmpty()) {
      say(preposition).say(name.isEmpty() ? "the " + (role.isEmpty() ? "element" : role) : "");
      return quote(name).say(near.isEmpty() ? "" : "near").quote(near);
    }
    if (step.has("x")) {
      return say(preposition).say("the point " + field("x") + ", " + field("y"));
    }
    if (element.isObject()) {
      String label = element.path("label").asString("");
      say(preposition).say(label.isEmpty() ? "the " + element.path("role").asString("") : "");
      return quote(label);
    }
    return step.has("ref") ? say(preposition).say("the element " + field("ref")) : this;
  }

  private StepSentence destination() {
    return say(
        field("toX").isEmpty()
            ? word("direction", "")
            : "to " + field("toX") + ", " + field("toY"));
  }

  private StepSentence say(String words) {
    return add(words, false);
  }

  private StepSentence quote(String text) {
    return add(text, true);
  }

  private StepSentence add(String text, boolean quoted) {
    if (!text.isEmpty()) {
      pieces.add(new Piece(Texts.shorten(text, LONGEST_QUOTE), quoted));
    }
    return this;
  }

  private String word(String name, String fallback) {
    return Json.text(json(name)).orElse(fallback).strip().toLowerCase(Locale.ROOT);
  }

  private String field(String name) {
    return Json.text(json(name)).orElse("");
  }

  private JsonNode json(String name) {
    return iteration.step().path(name);
  }
}
