package dev.devicedrive.sandbox.app;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** The shop as one phone has it installed: a build, and the data that outlives a session. */
public final class InstalledShop {
  private final IntFunction<Shop> builds;
  private final Map<String, String> data = new ConcurrentHashMap<>();
  private final SystemSettings settings = new SystemSettings();
  private volatile int build = 1;

  /** {@code builds} gives the shop of each build number. */
  public InstalledShop(IntFunction<Shop> builds) {
    this.builds = builds;
  }

  /** Installs a build over the present one, which keeps the data. */
  public void install(int newBuild) {
    build = newBuild;
  }

  public boolean hasData() {
    return !data.isEmpty();
  }

  public void erase() {
    data.clear();
    settings.granted.clear();
  }

  public SystemSettings settings() {
    return settings;
  }

  Shop shop() {
    return builds.apply(build);
  }

  Map<String, String> data() {
    return data;
  }
}
