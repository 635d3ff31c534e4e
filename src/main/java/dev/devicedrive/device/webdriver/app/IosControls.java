package dev.devicedrive.device.webdriver.app;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.device.webdriver.Wire;
import dev.devicedrive.step.Chord;
import dev.devicedrive.step.Key;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A device behind XCUITest. */
public final class IosControls extends PhoneControls {
  public IosControls(Wire wire, CommandFallback forms) {
    super(wire, forms, "bundleId");
  }

  @Override
  public void press(Key key) {
    switch (key) {
      case ENTER, SEARCH -> typeKeys("\n", false);
      case TAB -> typeKeys("\t", false);
      case SPACE -> typeKeys(" ", false);
      case BACKSPACE, DELETE -> typeKeys("\b", false);
      case HOME, VOLUME_UP, VOLUME_DOWN ->
          forms.send(
              "press a button", forms.mobile("pressButton", Map.of("name", Spelling.camel(key))));
      default ->
          throw Failure.unsupported(
              "iOS has no %s key.".formatted(Spelling.camel(key)),
              "Use enter, tab, space, backspace, back, home, volumeUp or volumeDown.");
    }
  }

  /** XCUITest accepts modifiers, but an iPhone ignores them without an error. */
  @Override
  public void press(Chord chord) {
    throw Failure.unsupported(
        "iOS cannot be sent %s. Nothing was sent.".formatted(chord.word()),
        "Use type to replace a field's text, tap to move the focus, or longPress for the edit menu.");
  }

  @Override
  public void setLocation(double latitude, double longitude) {
    forms.send(
        "set the location",
        locationRoute(latitude, longitude),
        locationCommand("setSimulatedLocation", latitude, longitude));
  }

  @Override
  void openUrl(String url) {
    Map<String, String> link = Map.of("url", url);
    forms.send("open a URL", forms.post("/url", link), forms.mobile("deepLink", link));
  }

  /** The labels of an alert's buttons, in the source or not; none where no alert is known of. */
  public List<String> alertButtons() {
    return whereKnown(forms.mobileQuery("alert", Map.of("action", "getButtons"))).stream()
        .flatMap(JsonNode::valueStream)
        .flatMap(label -> Json.text(label).stream())
        .toList();
  }

  public void pressAlertButton(String label) {
    forms.send(
        "answer an alert", forms.mobile("alert", Map.of("action", "accept", "buttonLabel", label)));
  }

  /** The native source, if an iOS alert covers the current web page. */
  public Optional<String> sourceOverPage() {
    return whereKnown(() -> forms.send("read an alert", forms.get("/alert/text")))
        .filter(JsonNode::isString)
        .flatMap(text -> whereKnown(forms.mobileQuery("source", Map.of("format", "xml"))))
        .flatMap(Json::text);
  }

  /** Servers say "no alert" in many ways; a fault that matters shows at the next command. */
  private static Optional<JsonNode> whereKnown(CommandFallback.Form question) {
    try {
      return Optional.of(question.get());
    } catch (Failure failure) {
      if (!(failure instanceof DriverFailure) && failure.code() != ErrorCode.UNSUPPORTED) {
        throw failure;
      }
      return Optional.empty();
    }
  }
}
