package dev.devicedrive.testcase.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.step.AlertStep;
import dev.devicedrive.testcase.file.RecordedScreen;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.file.TestStep;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a saved test as one source file. A test's text reaches it only in string literals. */
public final class Exporter {
  /** The templates that hold helpers, by the ends of their names. */
  private static final List<String> PARTS =
      List.of(
          "-steps",
          "-expect",
          "-typing",
          "-alerts",
          "-touch",
          "-keyboard",
          "-finding",
          "-text",
          "-crash",
          "-start");

  /** The helpers that put a finger on a point. */
  private static final Set<String> TOUCHES =
      Set.of("tapAt", "doubleTap", "longPress", "swipe", "swipeRow", "drag", "dragTo", "touch");

  private final TestCase test;
  private final Syntax syntax;
  private final SessionSetup setup;

  /** What a test can be exported as. */
  public enum Format {
    JAVA,
    WEBDRIVERIO
  }

  private Exporter(TestCase test, Format format) {
    this.test = test;
    this.syntax = format == Format.JAVA ? new Syntax.Java() : new Syntax.JavaScript();
    this.setup = SessionSetup.of(test);
  }

  /** {@code UNSUPPORTED}, naming every such step, where any step cannot be exported. */
  public static String export(TestCase test, Format format) {
    return new Exporter(test, format).source();
  }

  private String source() {
    Map<String, Object> model = model();
    TemplateFunctions helpers =
        new TemplateFunctions(
            PARTS.stream().map(part -> render(part, model)).collect(Collectors.joining()));
    model.put("helpers", "");
    model.put("helpers", helpers.calledBy(render("", model)));
    return TemplateFunctions.withoutUnusedImports(render("", model));
  }

  private Map<String, Object> model() {
    Map<String, Object> model = new HashMap<>(SharedConstants.in(syntax));
    model.put("steps", statements());
    model.put("web", setup.web());
    model.put("className", className());
    model.put("title", syntax.quote(test.intent().isBlank() ? test.name() : test.intent()));
    model.put("platform", setup.platform().isEmpty() ? "" : setting(setup.platform()));
    model.put("udid", setting(setup.udid()));
    model.put("app", setting(setup.app()));
    model.put("browser", setup.browser().isEmpty() ? "" : setting(setup.browser()));
    model.put("url", setup.url().isEmpty() ? "" : setting(setup.url()));
    model.put("emulated", setup.emulated().isEmpty() ? "" : setting(setup.emulated()));
    model.put("capabilities", capabilities());
    model.put("phonePage", setup.web() && setup.emulated().isEmpty());
    model.put("mustErase", setup.mustErase());
    model.put("installsBuild", setup.installsBuild());
    model.put("installOptions", syntax.json(setup.installOptions(), false));
    model.put("androidSettings", syntax.json(Json.tree(setup.settings(Platform.ANDROID)), false));
    model.put("iosSettings", syntax.json(Json.tree(setup.settings(Platform.IOS)), false));
    model.put("kinds", kinds());
    model.put("promptField", syntax.quote(BrowserScreens.PROMPT_FIELD));
    for (Platform platform : Platform.values()) {
      model.put(Spelling.snake(platform) + "Names", xpaths(XPathRules.names(platform), platform));
      model.put(Spelling.snake(platform) + "Labels", xpaths(XPathRules.labels(platform), platform));
    }
    return model;
  }

  private List<String> statements() {
    List<String> statements = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    CrashChecks checks =
        new CrashChecks(setup.web(), test.steps().stream().map(TestStep::step).toList());
    checks.atStart().map(syntax::statement).ifPresent(statements::add);
    for (TestStep step : test.steps()) {
      try {
        statements.addAll(statements(step));
        checks.after(step.number()).map(syntax::statement).ifPresent(statements::add);
      } catch (Failure refusal) {
        refusals.add(
            "step %s (line %s), %s: %s"
                .formatted(
                    step.number(), step.line(), step.step().action().word(), refusal.getMessage()));
      }
    }
    if (!refusals.isEmpty()) {
      throw Failure.unsupported(
          "%s cannot be exported: %s.".formatted(test.file(), String.join("; ", refusals)),
          "Change or remove those steps in a copy of the test, or keep running it with device-drive run.");
    }
    return statements;
  }

  private List<String> statements(TestStep step) {
    Optional<RecordedScreen> screen = step.screen().map(test.screens()::get);
    if (screen.filter(known -> known.platform().equals("web") && !setup.web()).isPresent()) {
      throw StepTranslator.refusal("it acts on a web page inside an app");
    }
    List<Expression.Call> calls = new ArrayList<>();
    // Until a late dialog opens, the step would act on the page.
    if (screen.filter(Exporter::isDialog).isPresent() && !(step.step() instanceof AlertStep)) {
      calls.add(Expression.call("alertShown"));
    }
    StepTranslator.labelCheck(step, screen, setup.web()).ifPresent(calls::add);
    calls.addAll(
        StepTranslator.calls(
            step.step(), screen.map(RecordedScreen::size).orElse(""), setup.web()));
    if (setup.isIosPage()
        && calls.stream().map(Expression.Call::helper).anyMatch(TOUCHES::contains)) {
      throw StepTranslator.refusal(
          "on iOS a touch on a page would miss by the height of the browser's bars");
    }
    test.outcome(step).flatMap(StepTranslator::waitForScreen).ifPresent(calls::add);
    return calls.stream().map(syntax::statement).toList();
  }

  private static boolean isDialog(RecordedScreen screen) {
    return screen.controls().stream()
        .anyMatch(control -> BrowserScreens.PROMPT_FIELD.equals(control.label()));
  }

  private List<Map<String, Object>> capabilities() {
    try {
      return setup
          .capabilities()
          .toJson()
          .propertyStream()
          .map(
              each ->
                  Map.<String, Object>of(
                      "androidOnly",
                      setup.emulated().isEmpty() && each.getKey().equals("appium:chromeOptions"),
                      "name",
                      syntax.quote(each.getKey()),
                      "value",
                      syntax.json(each.getValue(), true)))
          .toList();
    } catch (Failure refusal) {
      throw Failure.unsupported(
          "A capability in %s cannot be exported: %s.".formatted(test.file(), refusal.getMessage()),
          "Change or remove that capability.");
    }
  }

  private List<Map<String, String>> kinds() {
    Stream<String> roles =
        test.steps().stream()
            .flatMap(step -> step.step().query().map(Target.Query::role).stream())
            .map(Spelling::snake);
    return Stream.concat(XPathRules.kinds(setup.web()).stream(), roles)
        .distinct()
        .map(
            kind ->
                Map.of(
                    "kind", kind,
                    "onAndroid", xpath(XPathRules.test(kind, Platform.ANDROID)),
                    "onIos", xpath(XPathRules.test(kind, Platform.IOS)),
                    "onWeb", xpath(XPathRules.test(kind, Platform.WEB))))
        .toList();
  }

  private String setting(String text) {
    return syntax.json(Json.tree(text), true);
  }

  /** A list for a page, and one union of attributes for an app. */
  private String xpaths(List<String> expressions, Platform platform) {
    return platform == Platform.WEB
        ? syntax.list(expressions.stream().map(this::xpath).toList())
        : xpath(String.join(" | ", expressions));
  }

  private String xpath(String text) {
    return text.contains("'") ? Syntax.quote(text, '"') : syntax.quote(text);
  }

  /** Of ASCII letters and digits only: {@code shop/sign-in} becomes {@code ShopSignInTest}. */
  private String className() {
    String words =
        Pattern.compile("[^A-Za-z0-9]+")
            .splitAsStream(
                Normalizer.normalize(test.name(), Normalizer.Form.NFD).replaceAll("\\p{M}", ""))
            .filter(word -> !word.isEmpty())
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining())
            .replaceFirst("Test$", "");
    return (words.matches("[A-Z].*") ? "" : "Saved") + words + "Test";
  }

  private String render(String part, Map<String, Object> model) {
    return Mustache.compiler()
        .escapeHTML(false)
        .emptyStringIsFalse(true)
        .compile(resource(syntax.template() + part + ".mustache"))
        .execute(model);
  }

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Exporter.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
