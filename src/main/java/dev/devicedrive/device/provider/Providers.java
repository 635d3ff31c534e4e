package dev.devicedrive.device.provider;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Threads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The providers that are switched on. Each is made when it is first needed. */
public final class Providers {
  public static final String KOBITON = "kobiton";
  public static final String WEBDRIVER = "webdriver";
  public static final String CHROME = "chrome";
  public static final String SANDBOX = "sandbox";
  public static final List<String> ALL = List.of(KOBITON, WEBDRIVER, CHROME, SANDBOX);

  private final Map<String, Lazy<DeviceProvider>> enabled = new LinkedHashMap<>();
  private final ExecutorService askers = Threads.pool("fleet");

  private record Answer(String provider, List<Device> devices, @Nullable Failure failure) {}

  Providers(Map<String, Supplier<DeviceProvider>> makers) {
    makers.forEach((name, maker) -> enabled.put(name, new Lazy<>(maker)));
  }

  Set<String> names() {
    return enabled.keySet();
  }

  boolean has(String name) {
    return enabled.containsKey(name);
  }

  DeviceProvider get(String name) {
    Lazy<DeviceProvider> provider = enabled.get(name);
    if (provider == null) {
      throw off(name);
    }
    return provider.get();
  }

  /** Says how to switch a provider on. */
  Failure off(String name) {
    List<String> wanted = new ArrayList<>(names());
    wanted.add(name);
    String first =
        switch (name) {
          case KOBITON -> "Run `device-drive setup`";
          case WEBDRIVER -> "Set DEVICE_DRIVE_WEBDRIVER_URL";
          case CHROME -> "Put Chrome's chromedriver on PATH";
          default -> "";
        };
    String next =
        first.isEmpty()
            ? "Set DEVICE_DRIVE_PROVIDERS=" + String.join(",", wanted)
            : first + " (and add %s to DEVICE_DRIVE_PROVIDERS, if that is set)".formatted(name);
    return Failure.unsupported(
        "The %s provider is off.".formatted(name), next + ", then restart the server.");
  }

  /** Asks side by side, and waits for no more once one has a device that is {@code enough}. */
  Inventory ask(Collection<String> names, DeviceProvider.Group group, Predicate<Device> enough) {
    CompletionService<Answer> answers = new ExecutorCompletionService<>(askers);
    List<Future<Answer>> asked =
        names.stream().map(name -> answers.submit(() -> answer(name, group))).toList();
    Map<String, Answer> byProvider = new HashMap<>();
    try {
      while (byProvider.size() < asked.size()) {
        Answer answer = answers.take().get();
        byProvider.put(answer.provider(), answer);
        if (answer.devices().stream().anyMatch(enough)) {
          break;
        }
      }
    } catch (InterruptedException e) {
      asked.forEach(future -> future.cancel(true));
      throw new Cancelled();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
    return merged(names.stream().filter(byProvider::containsKey).map(byProvider::get).toList());
  }

  void close() {
    enabled.values().forEach(provider -> provider.ifMade().ifPresent(DeviceProvider::close));
  }

  void endStrays() {
    enabled.values().forEach(provider -> provider.ifMade().ifPresent(DeviceProvider::endStrays));
  }

  private Answer answer(String name, DeviceProvider.Group group) {
    try {
      return new Answer(name, get(name).devices(group), null);
    } catch (Failure failure) {
      return new Answer(name, List.of(), failure);
    } catch (RuntimeException fault) {
      String message = "Listing the devices of %s failed: %s".formatted(name, fault);
      return new Answer(
          name,
          List.of(),
          new Failure(ErrorCode.INTERNAL_ERROR, message, "Run `device-drive doctor`.", fault));
    }
  }

  private static Inventory merged(List<Answer> answers) {
    List<Device> devices = new ArrayList<>();
    Map<String, Failure> failures = new LinkedHashMap<>();
    List<String> unlisted = new ArrayList<>();
    for (Answer answer : answers) {
      devices.addAll(answer.devices());
      if (answer.failure() instanceof NoInventory) {
        unlisted.add(answer.provider());
      } else if (answer.failure() != null) {
        failures.put(answer.provider(), answer.failure());
      }
    }
    return new Inventory(devices, failures, unlisted);
  }
}
