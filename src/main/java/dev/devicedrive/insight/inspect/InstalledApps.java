package dev.devicedrive.insight.inspect;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.device.webdriver.DriverFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The apps on a phone, asked afresh at each read. */
public final class InstalledApps {
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package:([\\w.]+)");
  private static final Pattern RECENT =
      Pattern.compile("(?:realActivity|mActivityComponent)=\\{?([\\w.]+)/");

  private final OpenDevices open;

  private enum Type {
    USER,
    SYSTEM,
    ALL;

    Stream<Type> kinds() {
      return this == ALL ? Stream.of(USER, SYSTEM) : Stream.of(this);
    }
  }

  /** The type is null where it is not known, and the label is empty. */
  private record App(String id, @Nullable Type type, String label) {}

  private record Query(
      String deviceId,
      Optional<Platform> platform,
      Optional<String> search,
      Optional<Type> asked,
      Optional<Long> profile) {
    static Query of(Fields query) {
      return new Query(
          query.requiredText("deviceId"),
          query.choice("platform", Platform.class),
          query.text("search"),
          query.choice("type", Type.class),
          query.number("profile", 0, Integer.MAX_VALUE));
    }

    Type type() {
      return asked.orElse(Type.USER);
    }

    boolean finds(App app) {
      String names = (app.id() + "\n" + app.label()).toLowerCase(Locale.ROOT);
      return names.contains(search.orElse("").toLowerCase(Locale.ROOT));
    }

    ObjectNode toJson() {
      ObjectNode json = Json.object().put("deviceId", deviceId).put("type", Spelling.snake(type()));
      platform.ifPresent(it -> json.put("platform", Spelling.snake(it)));
      search.ifPresent(it -> json.put("search", it));
      profile.ifPresent(it -> json.put("profile", it));
      return json;
    }
  }

  public InstalledApps(OpenDevices open) {
    this.open = open;
  }

  public ObjectNode read(Fields fields) {
    Query query = Query.of(fields);
    ListPage page = ListPage.of(fields);
    return open.ask(query.deviceId(), asked -> reply(asked, query, page));
  }

  private ObjectNode reply(OpenDevices.Asked asked, Query query, ListPage page) {
    DeviceProbe probe = asked.probe();
    UnavailableFields unavailable = new UnavailableFields();
    List<App> apps =
        installed(probe, query, unavailable).stream()
            .filter(query::finds)
            .sorted(Comparator.comparing(App::id))
            .toList();
    Optional<String> front = unavailable.attempt("foreground", probe::foregroundApp);
    Optional<Set<String>> recent = unavailable.attempt("recent", () -> recent(probe));
    ObjectNode answered = query.toJson();
    if (apps.stream().anyMatch(app -> app.type() == null)) {
      answered.put("type", "all");
    }
    ObjectNode reply = Json.object().set("query", answered);
    reply.put("observationComplete", true).put("totalCount", apps.size()).put("deviceCount", 1);
    reply.put("lastUpdated", open.now());
    ObjectNode device = asked.heading().put("totalCount", apps.size());
    device.put("lastUpdated", open.now());
    device.set("apps", page.cut(apps.stream().map(app -> entry(app, query, front, recent)), reply));
    reply.putArray("devices").add(device);
    return unavailable.addTo(reply);
  }

  private static ObjectNode entry(
      App app, Query query, Optional<String> front, Optional<Set<String>> recent) {
    ObjectNode json =
        Json.object()
            .put("packageName", app.id())
            .put("type", app.type() == null ? null : Spelling.snake(app.type()))
            .put("foreground", front.map(app.id()::equals).orElse(null))
            .put("recent", recent.map(ids -> ids.contains(app.id())).orElse(null));
    query.profile().ifPresent(user -> json.put("userId", user));
    return app.label().isEmpty() ? json : json.put("displayName", Texts.shorten(app.label(), 200));
  }

  private static List<App> installed(
      DeviceProbe probe, Query query, UnavailableFields unavailable) {
    if (query.platform().filter(it -> it != probe.platform()).isPresent()) {
      throw Failure.badInput(
          "The device's platform is %s.".formatted(Spelling.snake(probe.platform())),
          "Leave platform out, or name another device.");
    }
    return switch (probe.platform()) {
      case ANDROID -> onAndroid(probe, query, unavailable);
      case IOS -> onIos(probe, query);
      case WEB -> throw Failure.unsupported("A browser has no installed apps.", "Name a phone.");
    };
  }

  private static List<App> onAndroid(
      DeviceProbe probe, Query query, UnavailableFields unavailable) {
    try {
      return query.type().kinds().flatMap(type -> packages(probe, type, query.profile())).toList();
    } catch (Failure failure) {
      String why =
          "Only the shell tells user apps from system apps. "
              + DeviceProbe.unlessFatal(failure).getMessage();
      boolean noShell = failure.code() == ErrorCode.UNSUPPORTED;
      if (probe.driver().isEmpty()
          || query.asked().map(type -> type != Type.ALL).orElse(!noShell)) {
        throw noShell
            ? Failure.unsupported(
                why, "With type=all they are listed without it. " + failure.next())
            : failure;
      }
      unavailable.note("type", why);
      Map<String, ?> user = query.profile().map(id -> Map.of("user", id)).orElse(Map.of());
      List<App> apps = listed(probe.mobile("listApps", user), null).toList();
      if (apps.isEmpty()) {
        throw DeviceProbe.unreadable("mobile: listApps");
      }
      return apps;
    }
  }

  private static Stream<App> packages(DeviceProbe probe, Type type, Optional<Long> profile) {
    List<String> words =
        new ArrayList<>(List.of("list", "packages", type == Type.USER ? "-3" : "-s"));
    profile.ifPresent(user -> words.addAll(List.of("--user", user.toString())));
    String output = probe.shell("pm", words);
    List<App> apps =
        PACKAGE.matcher(output).results().map(it -> new App(it.group(1), type, "")).toList();
    // pm can complain and still exit with 0, and it lists nothing for a user that does not exist.
    if (apps.isEmpty() && (!output.isBlank() || type == Type.SYSTEM)) {
      throw new Failure(
          ErrorCode.UPSTREAM_ERROR,
          "pm listed no package, and said %s."
              .formatted(Json.quote(Texts.shorten(output.strip(), 200))),
          "Check that the profile exists.");
    }
    if (apps.isEmpty() && profile.isPresent()) {
      // Fails unless the profile exists.
      packages(probe, Type.SYSTEM, profile).close();
    }
    return apps.stream();
  }

  private static List<App> onIos(DeviceProbe probe, Query query) {
    if (query.profile().orElse(0L) != 0) {
      throw Failure.unsupported("iOS has no user profiles.", "Leave profile out.");
    }
    if (probe.direct().isPresent()) {
      return onSimulator(probe.direct().get().run("listapps", List.of()), query);
    }
    try {
      return query.type().kinds().flatMap(type -> onIphone(probe, type)).toList();
    } catch (DriverFailure failure) {
      if (!failure.lacksCommand() || !failure.reason().contains("real device")) {
        throw failure;
      }
      return onSimulator(
          probe.mobile("simctl", Map.of("command", "listapps")).path("stdout").asString(""), query);
    }
  }

  private static Stream<App> onIphone(DeviceProbe probe, Type type) {
    return listed(
        probe.mobile("listApps", Map.of("applicationType", type == Type.USER ? "User" : "System")),
        type);
  }

  private static List<App> onSimulator(String output, Query query) {
    List<SimctlApps.App> apps = SimctlApps.parse(output);
    if (apps.isEmpty()) {
      throw DeviceProbe.unreadable("mobile: simctl");
    }
    return apps.stream()
        .map(app -> new App(app.id(), app.user() ? Type.USER : Type.SYSTEM, app.name()))
        .filter(app -> query.type().kinds().anyMatch(type -> type == app.type()))
        .toList();
  }

  /** Drivers answer with a map by id, a list of ids, or a list of such maps. */
  private static Stream<App> listed(JsonNode answer, @Nullable Type type) {
    if (answer.isArray()) {
      return answer
          .valueStream()
          .flatMap(
              item ->
                  item.isString()
                      ? Stream.of(new App(item.asString(), type, ""))
                      : listed(item, type));
    }
    if (!answer.isObject() || !answer.valueStream().allMatch(JsonNode::isObject)) {
      throw DeviceProbe.unreadable("mobile: listApps");
    }
    return answer.propertyStream().map(app -> new App(app.getKey(), type, label(app.getValue())));
  }

  private static String label(JsonNode app) {
    return Json.text(app.path("CFBundleDisplayName"))
        .or(() -> Json.text(app.path("CFBundleName")))
        .orElse("");
  }

  private static Optional<Set<String>> recent(DeviceProbe probe) {
    if (probe.platform() != Platform.ANDROID) {
      return Optional.empty();
    }
    return Optional.of(probe.shell("dumpsys", List.of("activity", "recents")))
        .filter(output -> output.contains("RECENT TASKS"))
        .map(
            output ->
                RECENT
                    .matcher(output)
                    .results()
                    .map(it -> it.group(1))
                    .collect(Collectors.toSet()));
  }
}
