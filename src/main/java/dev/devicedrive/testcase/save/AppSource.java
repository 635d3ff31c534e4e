package dev.devicedrive.testcase.save;

import dev.devicedrive.core.Texts;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Names a recording's app so that another process, or another checkout, finds it. */
record AppSource(Workspace workspace) {
  private static final int MOST_DEPTH = 8;
  private static final int MOST_FILES = 50_000;
  private static final Set<String> NO_BUILDS_HERE = Set.of(".git", "node_modules", "sessions");

  /** A file inside the workspace by its path from there; anything else as it is. */
  String portable(String app) {
    if (app.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:.*")) {
      return app;
    }
    Path file = workspace.resolve(app);
    return file.startsWith(workspace.root()) && Files.exists(file) ? relative(file) : app;
  }

  /** The workspace's file that has this upload's name and bytes. */
  Optional<String> fileOf(LedgerHistory.Upload upload) {
    return filesNamed(upload.filename()).stream()
        .filter(file -> sha256(file).equals(Optional.of(upload.sha256())))
        .findFirst()
        .map(this::relative);
  }

  private String relative(Path file) {
    return workspace.root().relativize(file).toString().replace('\\', '/');
  }

  private List<Path> filesNamed(String name) {
    List<Path> found = new ArrayList<>();
    SimpleFileVisitor<Path> search =
        new SimpleFileVisitor<>() {
          private int seen;

          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return NO_BUILDS_HERE.contains(String.valueOf(folder.getFileName()))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && file.getFileName().toString().equals(name)) {
              found.add(file);
            }
            return ++seen < MOST_FILES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(workspace.root(), Set.of(), MOST_DEPTH, search);
      return found;
    } catch (IOException partWay) {
      return found;
    }
  }

  private static Optional<String> sha256(Path file) {
    MessageDigest digest = Texts.sha256();
    try (InputStream bytes = new DigestInputStream(Files.newInputStream(file), digest)) {
      bytes.transferTo(OutputStream.nullOutputStream());
      return Optional.of(HexFormat.of().formatHex(digest.digest()));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
