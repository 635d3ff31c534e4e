package dev.devicedrive.testcase.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.screen.Role;
import dev.devicedrive.screen.Target;
import dev.devicedrive.screen.web.BrowserScreens;
import dev.devicedrive.step.ReadStep;
import dev.devicedrive.step.Variables;
import dev.devicedrive.testcase.file.TestCase;
import dev.devicedrive.testcase.replay.TestCaseRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a saved test as one source file. A test's text reaches it only in string literals. */
public final class Exporter {
  /** The templates that hold helpers, by the ends of their names. */
  private static final List<String> PARTS =
      List.of(
          "-steps",
          "-variables",
          "-expect",
          "-typing",
          "-alerts",
          "-touch",
          "-overlap",
          "-keyboard",
          "-finding",
          "-text",
          "-crash",
          "-start");

  private final TestCase test;
  private final Syntax syntax;
  private final SessionSetup setup;

  /** The variables of each run. */
  private final List<Map<String, String>> rows;

  private final Variables variables;

  /** What a test can be exported as. */
  public enum Format {
    JAVA,
    WEBDRIVERIO
  }

  private Exporter(TestCase test, Format format, Map<String, String> given) {
    this.test = test;
    this.rows = TestCaseRun.allOf(test, given).stream().map(TestCaseRun::values).toList();
    this.variables =
        new Variables(
            Stream.concat(
                    Stream.of(Variables.UNIQUE),
                    rows.stream().flatMap(row -> row.keySet().stream()))
                .distinct()
                .collect(Collectors.toMap(name -> name, RuntimeValues::mark)));
    this.syntax = format == Format.JAVA ? new Syntax.Java() : new Syntax.JavaScript();
    this.setup = SessionSetup.of(test, variables, rows.get(0));
  }

  /**
   * {@code UNSUPPORTED}, naming every such step, where any step cannot be exported.
   *
   * @param given values for the test's variables, which the code's environment can replace
   */
  public static String export(TestCase test, Format format, Map<String, String> given) {
    return new Exporter(test, format, given).source();
  }

  private String source() {
    Map<String, Object> model = model();
    TemplateFunctions helpers =
        new TemplateFunctions(
            PARTS.stream().map(part -> render(part, model)).collect(Collectors.joining()));
    model.put("helpers", "");
    model.put("variables", false);
    model.put(
        "variables",
        !test.rows().isEmpty()
            || TemplateFunctions.calls(render("", model), Set.of("variable", "read", "define")));
    model.put("helpers", helpers.calledBy(render("", model)));
    return TemplateFunctions.withoutUnusedImports(render("", model));
  }

  private Map<String, Object> model() {
    Map<String, Object> model = new HashMap<>(SharedConstants.in(syntax));
    model.put("steps", FlowWriter.lines(test, variables, syntax, setup));
    model.put("rows", rows.stream().map(row -> syntax.json(Json.tree(row))).toList());
    model.put("data", !test.rows().isEmpty());
    model.put("rowCount", rows.size());
    model.put("secretPrefix", syntax.quote(Settings.SECRET_PREFIX));
    model.put("web", setup.web());
    model.put("className", className());
    model.put("title", syntax.quote(test.intent().isBlank() ? test.name() : test.intent()));
    model.put("platform", setup.platform().isEmpty() ? "" : setting(setup.platform()));
    model.put("udid", setting(setup.udid()));
    model.put("app", app());
    model.put("browser", setup.browser().isEmpty() ? "" : setting(setup.browser()));
    model.put("url", setup.url().isEmpty() ? "" : setting(setup.url()));
    model.put("emulated", setup.emulated().isEmpty() ? "" : setting(setup.emulated()));
    model.put("capabilities", capabilities());
    model.put("phonePage", setup.web() && setup.emulated().isEmpty());
    model.put("mustErase", setup.mustErase());
    model.put("installsBuild", setup.installsBuild());
    model.put("installOptions", syntax.json(setup.installOptions()));
    model.put("androidSettings", syntax.json(Json.tree(setup.settings(Platform.ANDROID))));
    model.put("iosSettings", syntax.json(Json.tree(setup.settings(Platform.IOS))));
    model.put("kinds", kinds());
    model.put("promptField", syntax.quote(BrowserScreens.PROMPT_FIELD));
    for (Platform platform : Platform.values()) {
      model.put(Spelling.snake(platform) + "Names", xpaths(XPathRules.names(platform), platform));
      model.put(Spelling.snake(platform) + "Labels", xpaths(XPathRules.labels(platform), platform));
    }
    return model;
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
                      syntax.json(each.getValue())))
          .toList();
    } catch (Failure refusal) {
      throw Failure.unsupported(
          "A capability in %s cannot be exported: %s.".formatted(test.file(), refusal.getMessage()),
          "Change or remove that capability.");
    }
  }

  private List<Map<String, String>> kinds() {
    Stream<String> roles =
        test.allSteps()
            .flatMap(step -> step.step().query().map(Target.Query::role).stream())
            .map(Spelling::snake);
    Stream<String> ofReading =
        test.allSteps()
            .filter(step -> step.step() instanceof ReadStep)
            .map(step -> Spelling.snake(Role.PASSWORD));
    return Stream.of(XPathRules.kinds(setup.web()).stream(), roles, ofReading)
        .flatMap(kinds -> kinds)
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

  /** With no app for the platform that it runs on, the code asks for one. */
  private String app() {
    if (setup.apps().byPlatform().isEmpty()) {
      return setting(setup.apps().any().orElse(""));
    }
    Function<Platform, String> on =
        platform ->
            setup
                .apps()
                .on(Optional.of(platform))
                .map(this::setting)
                .orElse("env(" + syntax.quote("TEST_APP") + ")");
    return "ios ? " + on.apply(Platform.IOS) + " : " + on.apply(Platform.ANDROID);
  }

  private String setting(String text) {
    return syntax.json(Json.tree(text));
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
