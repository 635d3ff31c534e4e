package dev.devicedrive.testcase.replay;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.RunRecord;
import dev.devicedrive.core.store.RunStore;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The durations and outcomes of replayed tests. A suite's folder is the class of its tests. */
public final class TestTimings {
  private static final List<String> NEVER_RECORDED =
      List.of("targetSdk", "jvmTarget", "gradleVersion");
  private static final List<Filter> FILTERS =
      List.of(
          new Filter("testClass", (it, text) -> it.suite().equals(text)),
          new Filter("testMethod", (it, text) -> it.name().equals(text)),
          new Filter("deviceId", (it, text) -> it.device().udid().equalsIgnoreCase(text)),
          new Filter("deviceName", (it, text) -> it.device().deviceName().equalsIgnoreCase(text)),
          new Filter(
              "devicePlatform", (it, text) -> it.device().platformName().equalsIgnoreCase(text)),
          new Filter("deviceType", (it, text) -> it.deviceType().equalsIgnoreCase(text)),
          new Filter("appVersion", (it, text) -> text.equals(it.result().appVersion())),
          new Filter(
              "gitCommit",
              (it, text) -> Objects.toString(it.run().gitCommit(), "").startsWith(text)),
          new Filter(
              "jdkVersion", (it, text) -> (it.run().jdkVersion() + ".").startsWith(text + ".")),
          new Filter("sessionUuid", (it, text) -> text.equals(it.result().sessionId())));

  private final RunStore store;
  private final Time time;

  private enum Order {
    LAST_RUN("lastRunTimestampMs"),
    AVERAGE_DURATION("averageDurationMs"),
    SAMPLE_SIZE("sampleSize");

    private final String field;

    Order(String field) {
      this.field = field;
    }
  }

  private enum SortDirection {
    DESC,
    ASC
  }

  private enum DeviceType {
    DEVICE,
    EMULATOR,
    SIMULATOR,
    BROWSER
  }

  private record Filter(String key, BiPredicate<Sample, String> keeps) {}

  private record Sample(RunRecord run, RunRecord.Result result) {
    String suite() {
      return result.test().substring(0, Math.max(0, result.test().lastIndexOf('/')));
    }

    String name() {
      return result.test().substring(result.test().lastIndexOf('/') + 1);
    }

    RunRecord.Device device() {
      return result.device();
    }

    /** Empty where no session started, so that the device is not known. */
    String deviceType() {
      Boolean virtual = device().virtual();
      if (virtual == null) {
        return "";
      }
      if (!virtual && !device().simulated()) {
        return "device";
      }
      return switch (device().platformName().toLowerCase(Locale.ROOT)) {
        case "android" -> "emulator";
        case "ios" -> "simulator";
        default -> "browser";
      };
    }

    String outcome() {
      return switch (result.status()) {
        case PASSED, HEALED -> "passed";
        case FLAKY -> "flaky";
        case FAILED -> "failed";
        case ERROR -> "skipped";
      };
    }
  }

  public TestTimings(RunStore store, Time time) {
    this.store = store;
    this.time = time;
  }

  public ObjectNode read(Fields query) {
    int days = query.integer("lookbackDays", 1, 36_500, 90);
    int fewest = query.integer("minSamples", 0, Integer.MAX_VALUE, 1);
    ListPage page = ListPage.of(query, query.integer("limit", 1, 5_000, 1_000));
    Order order = query.choice("orderBy", Order.class).orElse(Order.LAST_RUN);
    SortDirection direction =
        query.choice("orderDirection", SortDirection.class).orElse(SortDirection.DESC);
    ObjectNode filters = Json.object();
    Predicate<Sample> wanted = filter(query, filters);

    Instant now = time.now().truncatedTo(ChronoUnit.MILLIS);
    RunStore.Contents stored = store.contents();
    List<ObjectNode> tests =
        byTest(stored.runs(), now.minus(Duration.ofDays(days)), wanted).stream()
            .filter(samples -> samples.size() >= fewest)
            .map(TestTimings::summary)
            .sorted(ordering(order, direction))
            .toList();

    ObjectNode reply =
        Json.object().put("generatedAt", now.toString()).put("totalTests", tests.size());
    reply.put("totalSamples", tests.stream().mapToLong(it -> it.path("sampleSize").asLong()).sum());
    reply
        .putObject("aggregation")
        .put("strategy", "mean")
        .put("lookbackDays", days)
        .put("minSamples", fewest)
        .put("limit", page.limit())
        .put("orderBy", Spelling.camel(order))
        .put("orderDirection", Spelling.camel(direction));
    reply.set("filters", filters);
    if (tests.stream().anyMatch(test -> test.has("simulated"))) {
      reply.put("simulated", true);
    }
    ListPage.warnOf(stored.damaged(), reply);
    return reply.set("testTimings", page.cut(tests.stream(), reply));
  }

  private static Predicate<Sample> filter(Fields query, ObjectNode echo) {
    for (String key : NEVER_RECORDED) {
      if (query.text(key).isPresent()) {
        throw Failure.unsupported(
            "Runs have no %s, since they replay an app that was built elsewhere.".formatted(key),
            "Filter by appVersion or gitCommit.");
      }
    }
    query.choice("deviceType", DeviceType.class);
    query.choice("devicePlatform", Platform.class);
    Optional<Boolean> ci = query.flag("isCi");
    ci.ifPresent(value -> echo.put("isCi", value));
    Predicate<Sample> all = it -> ci.isEmpty() || ci.get() == it.run().ci();
    for (Filter filter : FILTERS) {
      Optional<String> text = query.text(filter.key());
      if (text.isPresent()) {
        echo.put(filter.key(), Texts.shorten(text.get(), 200));
        all = all.and(it -> filter.keeps().test(it, text.get()));
      }
    }
    return all;
  }

  private static Collection<List<Sample>> byTest(
      List<RunRecord> runs, Instant since, Predicate<Sample> wanted) {
    return runs.stream()
        .flatMap(run -> run.results().stream().map(result -> new Sample(run, result)))
        .filter(it -> !it.result().startedAt().isBefore(since))
        .filter(wanted)
        .collect(Collectors.groupingBy(it -> it.result().test(), TreeMap::new, Collectors.toList()))
        .values();
  }

  /** A test with no duration comes last either way. */
  private static Comparator<ObjectNode> ordering(Order order, SortDirection direction) {
    return Comparator.comparing((ObjectNode test) -> test.path(order.field).isNull())
        .thenComparingLong(
            test -> test.path(order.field).asLong(0) * (direction == SortDirection.ASC ? 1 : -1));
  }

  private static ObjectNode summary(List<Sample> samples) {
    Sample last = Collections.max(samples, Comparator.comparing(it -> it.result().startedAt()));
    ObjectNode json = Json.object().put("testClass", last.suite()).put("testMethod", last.name());
    putDurations(samples, json);
    json.put("sampleSize", samples.size());
    Instant lastRun = last.result().startedAt().truncatedTo(ChronoUnit.MILLIS);
    json.put("lastRunTimestampMs", lastRun.toEpochMilli()).put("lastRun", lastRun.toString());
    ObjectNode counts = json.putObject("statusCounts");
    for (String outcome : List.of("passed", "flaky", "failed", "skipped")) {
      counts.put(outcome, samples.stream().filter(it -> it.outcome().equals(outcome)).count());
    }
    json.put("successRate", rate(counts.path("passed"), samples))
        .put("failureRate", rate(counts.path("failed"), samples));
    return samples.stream().anyMatch(it -> it.device().simulated())
        ? json.put("simulated", true)
        : json;
  }

  /**
   * Adds the duration statistics. They leave out runs that ended in an error, such as having no
   * device, which say nothing of the test's length.
   */
  private static void putDurations(List<Sample> samples, ObjectNode json) {
    long[] millis =
        samples.stream()
            .map(Sample::result)
            .filter(it -> it.status() != RunRecord.Status.ERROR)
            .mapToLong(RunRecord.Result::durationMs)
            .toArray();
    if (millis.length == 0) {
      json.putNull("averageDurationMs").putNull("stdDevDurationMs");
      return;
    }
    double mean = Arrays.stream(millis).average().orElseThrow();
    double variance =
        Arrays.stream(millis).mapToDouble(ms -> (ms - mean) * (ms - mean)).average().orElseThrow();
    json.put("averageDurationMs", Math.round(mean))
        .put("stdDevDurationMs", Math.round(Math.sqrt(variance)));
  }

  private static double rate(JsonNode count, List<Sample> samples) {
    return Math.round(count.asDouble() * 10_000 / samples.size()) / 10_000.0;
  }
}
