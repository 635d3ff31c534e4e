package dev.devicedrive.device.provider.chrome;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Threads;
import dev.devicedrive.core.Time;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/**
 * Tracks the drivers that are killed when this server stops. Each has a file in its folder that
 * names the server's process and is touched every minute, so that a later server can find a driver
 * that a SIGKILL left behind. The driver of a {@code keepAlive} session has no such file.
 */
final class OwnerFiles {
  /**
   * How long a dead server's driver is left running, so that a new server can resume its session as
   * it can a cloud's.
   */
  private static final Duration RESUMABLE_FOR = Duration.ofMinutes(30);

  private static final String FILE = "claim.json";

  private final Time time;
  private final Set<Chromedriver> drivers = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(Threads.named("chrome-claims"));

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until close, and cannot fail.
  OwnerFiles(Time time) {
    this.time = time;
    renewals.scheduleWithFixedDelay(() -> drivers.forEach(this::renew), 1, 1, TimeUnit.MINUTES);
  }

  void add(Chromedriver driver) {
    drivers.add(driver);
    Map<String, Object> owner =
        Map.of("server", ProcessHandle.current().pid(), "driver", driver.address());
    try {
      Files.writeString(file(driver), Json.compact(owner));
      renew(driver);
    } catch (IOException e) {
      // Without the file no other server ever kills this driver, which is the safer mistake.
    }
  }

  void remove(Chromedriver driver) {
    drivers.remove(driver);
    file(driver).toFile().delete();
  }

  /** Stops touching the files, and returns the drivers. */
  List<Chromedriver> close() {
    renewals.shutdown();
    return List.copyOf(drivers);
  }

  /**
   * Kills this user's drivers whose server died long ago. It looks in the folders next to that of
   * {@code own}.
   */
  void killAbandoned(Chromedriver own) {
    Path mine = own.tempFolder().folder();
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(mine.getParent(), ChromeTempFolder.PREFIX + "*")) {
      for (Path folder : folders) {
        killIfAbandoned(folder, mine);
      }
    } catch (IOException | DirectoryIteratorException e) {
      // The next start tries again.
    }
  }

  private void killIfAbandoned(Path folder, Path mine) {
    Path file = folder.resolve(FILE);
    try {
      if (Files.getOwner(folder).equals(Files.getOwner(mine))
          && Files.getLastModifiedTime(file).toInstant().plus(RESUMABLE_FOR).isBefore(time.now())) {
        Json.parse(Files.readString(file))
            .filter(OwnerFiles::serverIsDead)
            .flatMap(owner -> Chromedriver.at(address(owner, folder)))
            .ifPresent(
                driver -> {
                  driver.kill();
                  driver.tempFolder().delete();
                });
      }
    } catch (IOException e) {
      // The folder has no owner file, or is another user's.
    }
  }

  private static boolean serverIsDead(JsonNode owner) {
    return Json.number(owner.path("server"))
        .filter(pid -> ProcessHandle.of(pid).isEmpty())
        .isPresent();
  }

  private static Map<String, String> address(JsonNode owner, Path folder) {
    Map<String, String> address = new HashMap<>();
    owner.path("driver").forEachEntry((name, value) -> address.put(name, value.asString("")));
    address.put("folder", folder.toString());
    return address;
  }

  private void renew(Chromedriver driver) {
    try {
      Files.setLastModifiedTime(file(driver), FileTime.from(time.now()));
    } catch (IOException e) {
      // Harmless: the file still names this server, which is alive.
    }
  }

  private static Path file(Chromedriver driver) {
    return driver.tempFolder().folder().resolve(FILE);
  }
}
