package dev.devicedrive.testcase.file;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.RedactedText;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.AtomicFiles;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.step.UseStep;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests under {@code .kobiton/tests/}. No name leads out of that folder. */
public final class TestFiles {
  private static final String FOLDER = "tests";
  private static final String ENDING = ".json";
  private static final int MOST_BYTES = 4 << 20;
  private static final int MOST_DEPTH = 8;
  private static final int MOST_NESTED = 20;
  private static final int MOST_USED_STEPS = 10_000;

  /** A file name on every system, since tests are committed and checked out elsewhere. */
  private static final Pattern PART =
      Pattern.compile(
          "(?i)(?!(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$))(?![. ])[^\\p{Cc}<>:\"|?*]{1,80}(?<![. ])");

  private final Workspace workspace;

  public TestFiles(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The test with this name or path. A mistake in it is a failure with file, line and cause. */
  public TestCase read(String given) {
    String name = name(given);
    TestReader reader = reader(name);
    TestCase test = reader.read(name, file(name));
    return test.with(
        linked(test, List.of(name), new AtomicInteger()),
        reader.rows(path -> csvRows(test.file(), path)));
  }

  /**
   * A test for its steps alone, as {@code use} takes it.
   *
   * @param users the tests that lead to it, which it must not use in turn
   */
  public TestCase readUsed(String given, List<String> users) {
    return readUsed(given, users, new AtomicInteger());
  }

  private TestCase readUsed(String given, List<String> users, AtomicInteger steps) {
    String name = name(given);
    List<String> chain = Stream.concat(users.stream(), Stream.of(name)).toList();
    if (users.contains(name)) {
      throw Failure.badInput(
          "The tests use each other in a cycle: %s.".formatted(String.join(" uses ", chain)),
          "Move the steps that they share to a test of their own.");
    }
    TestCase test = reader(name).read(name, file(name));
    if (chain.size() > MOST_NESTED || steps.addAndGet(test.steps().size()) > MOST_USED_STEPS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "A test can use %d steps, through %d levels of use."
              .formatted(MOST_USED_STEPS, MOST_NESTED),
          "Split it into several tests.");
    }
    return test.with(linked(test, chain, steps), List.of());
  }

  private List<TestStep> linked(TestCase test, List<String> chain, AtomicInteger count) {
    List<TestStep> steps = new ArrayList<>();
    for (TestStep step : test.steps()) {
      try {
        steps.add(
            step.step() instanceof UseStep use
                ? step.using(readUsed(use.test(), chain, count))
                : step);
      } catch (Failure failure) {
        throw test.at(step, failure);
      }
    }
    return List.copyOf(steps);
  }

  private TestReader reader(String name) {
    if (!Files.isRegularFile(file(name))) {
      throw noSuchTest(name);
    }
    return new TestReader(text(file(name)));
  }

  /** The file is looked for beside the test, and then from the workspace. */
  private List<Map<String, String>> csvRows(Path test, String given) {
    String path = given.strip().replace('\\', '/');
    Path file =
        Stream.of(test.getParent() + "/" + path, path)
            .map(workspace::resolve)
            .filter(found -> found.startsWith(workspace.root()) && Files.isRegularFile(found))
            .findFirst()
            .orElseThrow(
                () ->
                    Failure.badInput(
                        "There is no file %s beside the test or in the workspace."
                            .formatted(Json.quote(Texts.shorten(given, 200))),
                        "Put the CSV file beside the test, and give its name as data."));
    return CsvRows.parse(file, decoded(file));
  }

  /** The failure, naming the test's file and the line of its start. */
  public static Failure atStart(TestCase test, Failure failure) {
    JsonText text = text(test.file());
    return text.placed(failure, text.line(TestReader.START));
  }

  /** Writes the JSON Schema that saved tests point to, and returns its path. */
  public Path writeSchema() {
    Path file = workspace.writable(FOLDER).resolve(TestSchema.FILE);
    RedactedText schema = TestWriter.schema();
    if (!Files.exists(file) || !holds(file, schema.text())) {
      AtomicFiles.writeForOthers(file, schema);
    }
    return file;
  }

  /** One test, or every test of a suite folder; the folder of all tests is a suite too. */
  public List<TestCase> readAll(String given) {
    if (workspace.resolve(given).equals(root()) || given.equals(".")) {
      return suite(root());
    }
    String name = name(given);
    Path folder = workspace.resolve(root() + "/" + name);
    return !Files.isRegularFile(file(name)) && Files.isDirectory(folder)
        ? suite(folder)
        : List.of(read(name));
  }

  /** Whether a name that {@link #readAll} took is that of one test, and not of a suite. */
  public boolean isOneTest(String given) {
    return !workspace.resolve(given).equals(root())
        && !given.equals(".")
        && Files.isRegularFile(file(name(given)));
  }

  /**
   * Normalises a test name: drops {@code .json} and any path to the tests folder, as shell
   * completion adds them.
   */
  public String name(String given) {
    String name = given.strip().replace('\\', '/');
    Path asPath = workspace.resolve(name.replaceAll("\\p{Cc}", "_"));
    if (asPath.startsWith(root()) && !asPath.equals(root())) {
      name = root().relativize(asPath).toString().replace('\\', '/');
    }
    name = name.replaceFirst("(?i)\\.json$|/$", "");
    String[] parts = name.split("/", -1);
    if (parts.length > MOST_DEPTH || !Arrays.stream(parts).allMatch(PART.asMatchPredicate())) {
      throw Failure.badInput(
          "%s is not a name for a file under %s."
              .formatted(Json.quote(Texts.shorten(given, 100)), root()),
          "Use a name like sign-in or shop/checkout: parts of up to 80 characters, with no dot at either end and none of <>:\"|?*.");
    }
    return name;
  }

  /** The file of a name that {@link #name} has given. */
  public Path file(String name) {
    return workspace.resolve(root() + "/" + name + ENDING);
  }

  /** Writes a test under a name that {@link #name} has given, and never over another by chance. */
  public synchronized Path write(String name, RedactedText text, boolean overwrite) {
    Path file = file(name);
    if (!overwrite && Files.exists(file) && !holds(file, text.text())) {
      throw Failure.badInput(
          "%s exists already, and was left as it is.".formatted(file),
          "Choose another name, or pass overwrite:true to replace it and any edits in it.");
    }
    writeSchema();
    AtomicFiles.writeForOthers(file, text);
    return file;
  }

  /** The secrets that the tests other than this one name. One that cannot be read names none. */
  public Stream<String> secretsOfOthers(String name) {
    return namesIn(root()).stream()
        .filter(other -> !other.equals(name))
        .flatMap(
            other -> {
              try {
                return read(other).secrets().stream();
              } catch (Failure unreadable) {
                return Stream.empty();
              }
            });
  }

  private static boolean holds(Path file, String text) {
    try {
      return Files.size(file) <= MOST_BYTES
          && Texts.decodeFile(Files.readAllBytes(file)).equals(Optional.of(text));
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }

  static JsonText text(Path file) {
    return new JsonText(file, decoded(file));
  }

  private static String decoded(Path file) {
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "%s is larger than %d MB, the limit for a test.".formatted(file, MOST_BYTES >> 20),
            "Split it into several tests.");
      }
      return Texts.decodeFile(Files.readAllBytes(file))
          .orElseThrow(() -> Texts.notUtf8(ErrorCode.BAD_INPUT, file));
    } catch (IOException e) {
      throw AtomicFiles.failure("read", file, e);
    }
  }

  private Path root() {
    return workspace.stored(FOLDER);
  }

  private List<TestCase> suite(Path folder) {
    List<String> names = namesIn(folder);
    if (names.isEmpty()) {
      throw Failure.badInput(
          "There is no test in %s.".formatted(folder), "Save one with saveTestCase.");
    }
    return names.stream().map(this::read).toList();
  }

  private List<String> namesIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder, MOST_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> root().relativize(file).toString().replace('\\', '/'))
          .filter(path -> path.endsWith(ENDING) && !("/" + path).contains("/."))
          .map(path -> path.substring(0, path.length() - ENDING.length()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw AtomicFiles.failure("read", folder, e);
    } catch (UncheckedIOException e) {
      throw AtomicFiles.failure("read", folder, new IOException(e.getMessage(), e));
    }
  }

  private Failure noSuchTest(String name) {
    String hint =
        Optional.of(Spelling.nearest(name, namesIn(root())))
            .filter(nearest -> !nearest.isEmpty())
            .map(nearest -> "The nearest name is %s.".formatted(Json.quote(nearest)))
            .orElse("Save one with saveTestCase, or set DEVICE_DRIVE_WORKSPACE to its project.");
    return Failure.badInput("There is no test %s in %s.".formatted(Json.quote(name), root()), hint);
  }
}
