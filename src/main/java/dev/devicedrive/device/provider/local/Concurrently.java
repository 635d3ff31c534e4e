package dev.devicedrive.device.provider.local;

import dev.devicedrive.core.Cancelled;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Threads;
import dev.devicedrive.device.provider.Device;
import dev.devicedrive.device.provider.PartialInventory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Asks several programs at once, so that the waits for those that hang do not add up. */
final class Concurrently {
  private Concurrently() {}

  /** The results, in the order of the items. */
  static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    ExecutorService pool = Threads.pool("local-devices");
    try {
      List<R> results = new ArrayList<>();
      for (Future<R> result :
          items.stream().map(item -> pool.submit(() -> work.apply(item))).toList()) {
        results.add(result.get());
      }
      return results;
    } catch (InterruptedException e) {
      throw new Cancelled();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  /**
   * The devices of all the lists.
   *
   * @throws PartialInventory if one of them failed
   */
  static List<Device> devices(List<Supplier<List<Device>>> lists) {
    List<Failure> failures = new CopyOnWriteArrayList<>();
    List<Device> devices =
        map(lists, list -> orPart(list, failures::add)).stream().flatMap(List::stream).toList();
    if (!failures.isEmpty()) {
      throw new PartialInventory(devices, failures.get(0));
    }
    return devices;
  }

  /** The list, or as much of it as there is after a failure. */
  static List<Device> orPart(Supplier<List<Device>> list, Consumer<Failure> onFailure) {
    try {
      return list.get();
    } catch (Failure failure) {
      onFailure.accept(failure);
      return failure instanceof PartialInventory partial ? partial.devices() : List.of();
    }
  }
}
