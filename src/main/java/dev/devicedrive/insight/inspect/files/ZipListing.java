package dev.devicedrive.insight.inspect.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.insight.inspect.DeviceProbe;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Lists the zip in which a driver sends a folder. Nothing in it is kept or written anywhere. */
final class ZipListing {
  static final long UNPACKED_BYTES = 256L << 20;
  static final int ENTRIES = 50_000;
  private static final int END_RECORD_BYTES = 22;

  private ZipListing() {}

  /**
   * @param wrapper a folder that some drivers put everything in; empty where this one does not
   * @param timed whether its times are the files' own, and not those of a copy made just now
   */
  static List<FileEntry> entries(byte[] zip, String wrapper, boolean timed) {
    List<FileEntry> entries = read(zip, timed);
    String prefix = wrapper + "/";
    boolean wrapped =
        !wrapper.isEmpty()
            && entries.stream()
                .allMatch(
                    it ->
                        it.path().startsWith(prefix)
                            || (it.directory() && it.path().equals(wrapper)));
    return wrapped
        ? entries.stream()
            .filter(it -> it.path().startsWith(prefix))
            .map(
                it ->
                    new FileEntry(
                        it.path().substring(prefix.length()),
                        it.directory(),
                        it.bytes(),
                        it.modified()))
            .toList()
        : entries;
  }

  private static List<FileEntry> read(byte[] zip, boolean timed) {
    // A stream of anything else, or a zip that was cut short, would read as fewer files or none.
    if (!isWhole(zip)) {
      throw DeviceProbe.unreadable("mobile: pullFolder");
    }
    List<FileEntry> entries = new ArrayList<>();
    long room = UNPACKED_BYTES;
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip), UTF_8)) {
      byte[] buffer = new byte[16 << 10];
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        long size = measure(in, buffer, room);
        room -= size;
        entries.add(
            new FileEntry(
                entry.getName().replaceFirst("/$", ""),
                entry.isDirectory(),
                size,
                timed ? time(entry) : null));
        if (entries.size() > ENTRIES) {
          throw new Failure(
              ErrorCode.LIMIT_EXCEEDED,
              "The folder has more than the limit of %d entries.".formatted(ENTRIES),
              "Read a file by its path.");
        }
      }
    } catch (IOException | IllegalArgumentException damaged) {
      throw DeviceProbe.unreadable("mobile: pullFolder");
    }
    return entries;
  }

  /** Counts what comes out, since the sizes that a zip declares can be false. */
  private static long measure(InputStream in, byte[] buffer, long room) throws IOException {
    long size = 0;
    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
      size += read;
      if (size > room) {
        throw FileTransfer.tooLarge("folder, unpacked,", UNPACKED_BYTES);
      }
    }
    return size;
  }

  /** Appium writes UTC into the zip's zoneless field. */
  private static @Nullable Instant time(ZipEntry entry) {
    try {
      LocalDateTime time = entry.getTimeLocal();
      return time == null ? null : time.toInstant(ZoneOffset.UTC);
    } catch (DateTimeException unset) {
      return null;
    }
  }

  private static boolean isWhole(byte[] zip) {
    return zip.length >= END_RECORD_BYTES
        && zip[0] == 'P'
        && zip[1] == 'K'
        && IntStream.rangeClosed(
                Math.max(0, zip.length - END_RECORD_BYTES - 0xffff), zip.length - END_RECORD_BYTES)
            .anyMatch(
                i -> zip[i] == 'P' && zip[i + 1] == 'K' && zip[i + 2] == 5 && zip[i + 3] == 6);
  }
}
