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
 * The drivers that end with this server. Each has a file in its folder that names the server and is
 * touched every minute, so that a later server can tell one that a SIGKILL left behind. A driver
 * that is kept alive has no such file.
 */
final class OwnerFiles {
  /** Until then a new server may take the session up, as it could a cloud's. */
  private static final Duration WANTED_FOR = Duration.ofMinutes(30);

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
    Map<String, Object> claim =
        Map.of("server", ProcessHandle.current().pid(), "driver", driver.address());
    try {
      Files.writeString(file(driver), Json.compact(claim));
      renew(driver);
    } catch (IOException e) {
      // With no claim the driver is never swept, which is the safe side.
    }
  }

  void remove(Chromedriver driver) {
    drivers.remove(driver);
    file(driver).toFile().delete();
  }

  /** Stops renewing, and returns the drivers. */
  List<Chromedriver> close() {
    renewals.shutdown();
    return List.copyOf(drivers);
  }

  /** Ends this user's drivers, in the folders beside this one's, whose server is long dead. */
  void sweepBeside(Chromedriver own) {
    Path mine = own.scratch().folder();
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(mine.getParent(), ChromeTempFolder.PREFIX + "*")) {
      for (Path folder : folders) {
        sweep(folder, mine);
      }
    } catch (IOException | DirectoryIteratorException e) {
      // The next start tries again.
    }
  }

  private void sweep(Path folder, Path mine) {
    Path file = folder.resolve(FILE);
    try {
      if (Files.getOwner(folder).equals(Files.getOwner(mine))
          && Files.getLastModifiedTime(file).toInstant().plus(WANTED_FOR).isBefore(time.now())) {
        Json.parse(Files.readString(file))
            .filter(OwnerFiles::serverIsDead)
            .flatMap(claim -> Chromedriver.at(address(claim, folder)))
            .ifPresent(
                driver -> {
                  driver.kill();
                  driver.scratch().delete();
                });
      }
    } catch (IOException e) {
      // It has no claim, or is another user's.
    }
  }

  private static boolean serverIsDead(JsonNode claim) {
    return Json.number(claim.path("server"))
        .filter(pid -> ProcessHandle.of(pid).isEmpty())
        .isPresent();
  }

  private static Map<String, String> address(JsonNode claim, Path folder) {
    Map<String, String> address = new HashMap<>();
    claim.path("driver").forEachEntry((name, value) -> address.put(name, value.asString("")));
    address.put("folder", folder.toString());
    return address;
  }

  private void renew(Chromedriver driver) {
    try {
      Files.setLastModifiedTime(file(driver), FileTime.from(time.now()));
    } catch (IOException e) {
      // The claim still names this server, which is alive.
    }
  }

  private static Path file(Chromedriver driver) {
    return driver.scratch().folder().resolve(FILE);
  }
}
