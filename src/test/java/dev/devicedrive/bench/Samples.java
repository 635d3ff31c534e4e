package dev.devicedrive.bench;

import java.util.ArrayList;
import java.util.List;

/** Repeated readings of one quantity. */
final class Samples {
  private final List<Double> values = new ArrayList<>();

  void add(double value) {
    values.add(value);
  }

  /** Adds the milliseconds that the work takes. */
  void time(Runnable work) {
    long began = System.nanoTime();
    work.run();
    addSince(began);
  }

  void addSince(long nanoTime) {
    add((System.nanoTime() - nanoTime) / 1e6);
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
