package dev.devicedrive.device.kobiton.apps;

import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Progress;
import dev.devicedrive.core.Texts;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** Streams an app once, in constant memory, hashing the bytes that really leave. */
final class UploadBody extends RequestBody {
  private static final int REPORTS = 20;

  private final AppFile file;
  private final Progress progress;
  private final MessageDigest digest = Texts.sha256();
  private volatile @Nullable Failure fileFailure;

  UploadBody(AppFile file, Progress progress) {
    this.file = file;
    this.progress = progress;
  }

  @Override
  public MediaType contentType() {
    return MediaType.get("application/octet-stream");
  }

  @Override
  public long contentLength() {
    return file.size();
  }

  @Override
  public void writeTo(BufferedSink sink) throws IOException {
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(file.path())) {
      for (long sent = 0; sent < file.size(); ) {
        int count = read(in, buffer, file.size() - sent);
        digest.update(buffer, 0, count);
        sink.write(buffer, 0, count);
        if (sent * REPORTS / file.size() < (sent + count) * REPORTS / file.size()) {
          progress.report(
              "Uploading %s: %d%%".formatted(file.name(), (sent + count) * 100 / file.size()));
        }
        sent += count;
      }
    }
  }

  /** The SHA-256 of the file. Call it after the upload has finished. */
  String sentHash() {
    return HexFormat.of().formatHex(digest.digest());
  }

  /** The failure, where it was the file and not the network that stopped the upload. */
  Optional<Failure> fileFailure() {
    return Optional.ofNullable(fileFailure);
  }

  private int read(InputStream in, byte[] buffer, long left) throws IOException {
    try {
      int count = in.read(buffer, 0, (int) Math.min(buffer.length, left));
      if (count < 0) {
        throw new EOFException("it changed while it was being sent");
      }
      return count;
    } catch (IOException e) {
      fileFailure = AppFile.unreadable(file.path(), e);
      throw e;
    }
  }
}
