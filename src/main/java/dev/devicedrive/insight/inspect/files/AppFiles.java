package dev.devicedrive.insight.inspect.files;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Fields;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.Platform;
import dev.devicedrive.core.Spelling;
import dev.devicedrive.device.webdriver.DriverFailure;
import dev.devicedrive.insight.inspect.DeviceProbe;
import dev.devicedrive.insight.inspect.OpenDevices;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Lists and reads the files of an app. No reply or failure shows a path of the device's own. */
public final class AppFiles {
  private static final Pattern MISSING =
      Pattern.compile("(?i)no such file|does not exist|OBJECT_NOT_FOUND");
  private static final Pattern FOLDER =
      Pattern.compile("(?i)is a directory|is not a file|EISDIR|OBJECT_IS_DIR");
  private static final Pattern NOT_INSTALLED =
      Pattern.compile("(?i)unknown package|package '\\S+' is unknown");
  private static final Pattern ABSOLUTE_PATH =
      Pattern.compile("(?<=['\"])(/|[A-Z]:\\\\)[^'\"]+|(?<![\\w/])(/|[A-Z]:\\\\)[^\\s'\"]+");

  private final OpenDevices open;

  public AppFiles(OpenDevices open) {
    this.open = open;
  }

  /** The whole container, by path. {@code uriOf} gives the URI that reads a path. */
  public ObjectNode list(AppContainer appContainer, Fields query, UnaryOperator<String> uriOf) {
    ListPage page = ListPage.of(query);
    return open.ask(
        appContainer.deviceId(),
        asked -> {
          List<FileEntry> found = within(asked, appContainer, ContainerStorage::list);
          List<FileEntry> entries =
              found.stream()
                  .filter(it -> AppContainer.holds(it.path()))
                  .sorted(Comparator.comparing(FileEntry::path))
                  .toList();
          ObjectNode reply = asked.heading().put("appId", appContainer.appId());
          reply
              .put("container", Spelling.camel(appContainer.container()))
              .put("totalCount", entries.size());
          if (entries.size() < found.size()) {
            reply.put("unsafeNamesLeftOut", found.size() - entries.size());
          }
          return reply.set(
              "files",
              page.cut(entries.stream().map(it -> it.toJson(uriOf.apply(it.path()))), reply));
        });
  }

  public byte[] read(AppContainer appContainer, String path) {
    if (!AppContainer.holds(path)) {
      throw Failure.badInput(
          "The path must be relative, with no empty, \".\" or \"..\" part, backslash or control character.",
          "Use a resourceUri from the container's listing.");
    }
    return open.read(
        appContainer.deviceId(),
        asked -> within(asked, appContainer, storage -> storage.read(path)));
  }

  private static <T> T within(
      OpenDevices.Asked asked, AppContainer appContainer, Function<ContainerStorage, T> reading) {
    DeviceProbe probe = asked.probe();
    try {
      return reading.apply(
          switch (probe.platform()) {
            case ANDROID -> new AndroidStorage(probe, appContainer);
            case IOS ->
                probe.direct().isPresent()
                    ? new SimulatorStorage(probe.direct().get(), appContainer)
                    : new IosStorage(probe, appContainer, asked.device().virtual());
            case WEB ->
                throw Failure.unsupported("A browser has no app containers.", "Name a phone.");
          });
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.UPSTREAM_ERROR || failure instanceof DriverFailure
          ? explain(DeviceProbe.unlessFatal(failure), probe.platform())
          : failure;
    }
  }

  private static Failure explain(Failure failure, Platform platform) {
    String said = failure.getMessage();
    if (NOT_INSTALLED.matcher(said).find()) {
      return new Failure(
          ErrorCode.NOT_FOUND,
          "The app is not installed.",
          "Use a packageName from automobile:apps.");
    }
    if (saysMissing(failure)) {
      return missing();
    }
    if (FOLDER.matcher(said).find()) {
      return folder();
    }
    String needed = platform == Platform.IOS ? "sets UIFileSharingEnabled" : "is debuggable";
    return new Failure(
        failure.code(),
        ABSOLUTE_PATH.matcher(said).replaceAll("…"),
        failure.code() == ErrorCode.UPSTREAM_ERROR
            ? "Check that the app is installed and " + needed + "."
            : failure.next());
  }

  static boolean saysMissing(Failure failure) {
    return failure.code() == ErrorCode.NOT_FOUND || MISSING.matcher(failure.getMessage()).find();
  }

  static Failure missing() {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "The app has no such file or folder.",
        "Use a resourceUri from the container's listing. A container exists once the app has written to it.");
  }

  static Failure folder() {
    return Failure.badInput("The path is a folder.", "The container's listing has its files.");
  }

  static Failure link() {
    return Failure.badInput(
        "The path has a link or a special file in it, which may lead out of the container.",
        "Use a resourceUri from the container's listing.");
  }
}
