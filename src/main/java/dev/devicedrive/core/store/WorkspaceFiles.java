package dev.devicedrive.core.store;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Json;
import dev.devicedrive.core.Limits;
import dev.devicedrive.core.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Decides which of the user's files a step may hand to an app. A page or an app can ask the model
 * for any file, so only the project's visible files are given.
 */
public record WorkspaceFiles(Workspace workspace) {
  private static final String COPY_IT =
      "Ask the user to put the file in a visible folder of the project, and give that path.";

  /** The real path of a file or folder that lies inside the workspace and is not hidden. */
  public Path visible(String name) {
    if (workspace.isStandIn()) {
      throw Failure.badInput(
          "No project folder is known, so no file may be sent.",
          "Pass the user's project as startSession's workspace.");
    }
    Path named = workspace.resolve(name);
    try {
      Path root = workspace.root().toRealPath();
      // A file outside gets the same answer whether or not it exists.
      if (!Files.exists(named) && named.startsWith(workspace.root())) {
        throw refusal(
            name, "does not exist", "Give a path from the workspace, " + workspace.root() + ".");
      }
      Path real = Files.exists(named) ? named.toRealPath() : named;
      if (!real.startsWith(root) || !Files.exists(real)) {
        throw refusal(name, "is outside the workspace, or a link that leads out of it", COPY_IT);
      }
      if (isHidden(real, root) || isHidden(named, workspace.root())) {
        throw refusal(name, "is hidden, or in a hidden folder", COPY_IT);
      }
      return real;
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  /** The content of a file that {@link #visible} accepts. */
  public byte[] read(String name) {
    Path file = visible(name);
    if (!Files.isRegularFile(file)) {
      throw refusal(name, "is not a file", "Name one file.");
    }
    try {
      if (Files.size(file) > Limits.UPLOAD_BYTES) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "%s is larger than the limit of %d MB. Nothing was sent."
                .formatted(Json.quote(name), Limits.UPLOAD_BYTES >> 20),
            "Use a smaller file.");
      }
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw unreadable(name, e);
    }
  }

  private static boolean isHidden(Path path, Path root) throws IOException {
    for (Path part = path;
        part != null && part.startsWith(root) && !part.equals(root);
        part = part.getParent()) {
      if (String.valueOf(part.getFileName()).startsWith(".") || Files.isHidden(part)) {
        return true;
      }
    }
    return false;
  }

  private static Failure unreadable(String name, IOException cause) {
    return refusal(
        name, "cannot be read (" + AtomicFiles.reason(cause) + ")", "Correct its permissions.");
  }

  private static Failure refusal(String name, String why, String next) {
    return Failure.badInput(
        "%s %s. Nothing was sent.".formatted(Json.quote(Texts.shorten(name, 200)), why), next);
  }
}
