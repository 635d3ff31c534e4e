package dev.devicedrive.device.kobiton.sessions;

import dev.devicedrive.device.kobiton.api.LenientJson;
import dev.devicedrive.device.kobiton.api.RestClient;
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
public record CloudPage<T>(List<T> items, boolean more) {
  private static final int MOST_PAGES = 100;

  /**
   * Reads pages until it has enough items. Also stops at a page with nothing new, since the server
   * may ignore the page number.
   */
  static <T> CloudPage<T> read(
      IntFunction<LenientJson> pages,
      Function<LenientJson, Optional<T>> wanted,
      int offset,
      int limit) {
    List<T> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    long enough = (long) offset + limit + 1;
    boolean last = false;
    for (int number = 1; !last && found.size() < enough && number <= MOST_PAGES; number++) {
      LenientJson page = pages.apply(number);
      int before = seen.size();
      for (LenientJson row :
          page.rows("data", "sessions").orElseThrow(() -> RestClient.lacks("a list"))) {
        if (seen.add(row.text("id").orElseGet(() -> row.json().toString()))) {
          wanted.apply(row).ifPresent(found::add);
        }
      }
      last = seen.size() == before || number >= page.number("totalPages").orElse(Long.MAX_VALUE);
    }
    return new CloudPage<>(
        found.stream().skip(offset).limit(limit).toList(), !last || found.size() >= enough);
  }
}
