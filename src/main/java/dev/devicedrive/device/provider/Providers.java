package dev.devicedrive.device.provider;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Lazy;
import dev.devicedrive.core.Settings;
import dev.devicedrive.core.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every provider, which of them are on, and asking several for their devices at once. */
final class Providers {
  private final List<DeviceProvider> all;

  /** Chosen on first use, so that a bad setting fails only the calls that need a provider. */
  private final Lazy<List<DeviceProvider>> enabled;

  private final ExecutorService pool = Threads.pool("fleet");

  private record Answer(String provider, List<Device> devices, @Nullable Failure failure) {}

  Providers(List<DeviceProvider> all, Settings settings) {
    this.all = List.copyOf(all);
    this.enabled = new Lazy<>(() -> ProviderChoice.of(settings, this.all));
  }

  List<DeviceProvider> all() {
    return all;
  }

  List<DeviceProvider> enabled() {
    return enabled.get();
  }

  List<DeviceProvider> enabled(Predicate<DeviceProvider> wanted) {
    return enabled().stream().filter(wanted).toList();
  }

  List<String> enabledNames() {
    return enabled().stream().map(DeviceProvider::name).toList();
  }

  /** The provider with this name. Fails with its set-up hint if it is off. */
  DeviceProvider get(String name) {
    return enabled(provider -> provider.name().equals(name)).stream()
        .findFirst()
        .orElseThrow(() -> off(name));
  }

  /** The provider, on or off, whose device this is. */
  Optional<DeviceProvider> of(Device device) {
    return all.stream().filter(provider -> provider.name().equals(device.provider())).findFirst();
  }

  /** The provider, on or off, that {@link DeviceProvider#owns} this id. */
  Optional<DeviceProvider> ownerOf(String id) {
    return all.stream().filter(provider -> provider.owns(id.toLowerCase(Locale.ROOT))).findFirst();
  }

  /** The failure that says how to switch a provider on. */
  Failure off(String name) {
    List<String> wanted = new ArrayList<>(enabledNames());
    wanted.add(name);
    String next =
        all.stream()
            .filter(provider -> provider.name().equals(name))
            .flatMap(provider -> provider.setupHint().stream())
            .findFirst()
            .map(
                hint ->
                    "%s (and add %s to DEVICE_DRIVE_PROVIDERS, if that is set)"
                        .formatted(hint, name))
            .orElse("Set DEVICE_DRIVE_PROVIDERS=" + String.join(",", wanted));
    return Failure.unsupported(
        "The %s provider is off.".formatted(name), next + ", then restart the server.");
  }

  /**
   * Asks the providers in parallel, and stops waiting once one has a device that is {@code enough}.
   */
  Inventory ask(
      List<DeviceProvider> providers, DeviceProvider.Group group, Predicate<Device> enough) {
    CompletionService<Answer> answers = new ExecutorCompletionService<>(pool);
    List<Future<Answer>> asked =
        providers.stream().map(provider -> answers.submit(() -> answer(provider, group))).toList();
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
    return merged(
        providers.stream()
            .map(DeviceProvider::name)
            .filter(byProvider::containsKey)
            .map(byProvider::get)
            .toList());
  }

  private static Answer answer(DeviceProvider provider, DeviceProvider.Group group) {
    String name = provider.name();
    try {
      return new Answer(name, provider.devices(group), null);
    } catch (PartialInventory partial) {
      return new Answer(name, partial.devices(), partial);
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
