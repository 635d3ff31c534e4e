package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.device.kobiton.api.Loose;
import dev.devicedrive.device.kobiton.api.Rest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Part of a list that the cloud serves in pages.
 *
 * @param more whether items follow these, or pages that were not read may hold some
 */
public record Slice<T>(List<T> items, boolean more) {
  private static final int MOST_PAGES = 100;

  /**
   * Follows the pages until it has enough. Stops at one with nothing new: paging may be ignored.
   */
  static <T> Slice<T> read(
      IntFunction<Loose> pages, Function<Loose, Optional<T>> wanted, int offset, int limit) {
    List<T> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    long enough = (long) offset + limit + 1;
    boolean last = false;
    for (int number = 1; !last && found.size() < enough && number <= MOST_PAGES; number++) {
      Loose page = pages.apply(number);
      int before = seen.size();
      for (Loose row : page.rows("data", "sessions").orElseThrow(() -> Rest.lacks("a list"))) {
        if (seen.add(row.text("id").orElseGet(() -> row.json().toString()))) {
          wanted.apply(row).ifPresent(found::add);
        }
      }
      last = seen.size() == before || number >= page.number("totalPages").orElse(Long.MAX_VALUE);
    }
    return new Slice<>(
        found.stream().skip(offset).limit(limit).toList(), !last || found.size() >= enough);
  }
}
