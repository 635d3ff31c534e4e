package dev.devicedrive.insight.navigation;

import dev.devicedrive.core.store.Workspace;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The graphs of all apps, under {@code .kobiton/navigation/}. A process has one, since file locks
 * belong to the process and its threads must take turns here.
 */
final class GraphStore {
  static final int MOST_APPS = 200;
  private static final int MOST_IN_MEMORY = 8;
  private static final String FOLDER = "navigation";

  private final Workspace workspace;
  private final Runnable changed;
  private final Map<Path, GraphFile> open = new LinkedHashMap<>();

  GraphStore(Workspace workspace, Runnable changed) {
    this.workspace = workspace;
    this.changed = changed;
  }

  /** The graph must not be kept beyond {@code reading}. */
  synchronized <T> T read(AppKey app, Function<Graph, T> reading) {
    return reading.apply(file(app).read());
  }

  void update(AppKey app, Consumer<GraphEditor> edit) {
    boolean modified;
    synchronized (this) {
      if (!workspace.writable(FOLDER).resolve(app.file()).toFile().exists()) {
        files().stream().skip(MOST_APPS - 1).forEach(File::delete);
      }
      modified = file(app).update(edit);
    }
    if (modified) {
      changed.run();
    }
  }

  synchronized Optional<String> warning(AppKey app) {
    return file(app).warning();
  }

  /** The apps that have a graph, the latest to change first. */
  List<AppKey> apps() {
    return files().stream().flatMap(file -> GraphFile.appOf(file.toPath()).stream()).toList();
  }

  /** The graph files whose header cannot be read. */
  List<File> unreadable() {
    return files().stream().filter(file -> GraphFile.appOf(file.toPath()).isEmpty()).toList();
  }

  private List<File> files() {
    File[] files =
        workspace
            .stored(FOLDER)
            .toFile()
            .listFiles(file -> file.getName().endsWith(GraphFile.SUFFIX));
    return Stream.of(files == null ? new File[0] : files)
        .map(file -> Map.entry(file, file.lastModified()))
        .sorted(Map.Entry.<File, Long>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private GraphFile file(AppKey app) {
    Path path = workspace.stored(FOLDER).resolve(app.file());
    GraphFile known = open.remove(path);
    GraphFile file = known == null ? new GraphFile(path, app) : known;
    open.put(path, file);
    if (open.size() > MOST_IN_MEMORY) {
      open.remove(open.keySet().iterator().next());
    }
    return file;
  }
}
