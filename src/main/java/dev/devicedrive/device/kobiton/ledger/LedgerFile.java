package dev.devicedrive.device.kobiton.ledger;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.store.SharedFile;
import dev.devicedrive.core.store.Workspace;
import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One provider's ledger, for all its accounts, which several servers may share. The ledger only
 * advises, so it never fails a call: a damaged file is set aside, and what cannot be written is
 * kept in memory, each with a warning.
 */
public final class LedgerFile {
  private static final int FORMAT_VERSION = 1;
  private static final int MOST_ACCOUNTS = 8;

  private final Workspace workspace;
  private final Time time;
  private final String name;
  private final Set<String> warned = new HashSet<>();

  /** Entries that the file may lack, because it was not writable or the workspace moved. */
  private Contents unsaved = Contents.EMPTY;

  private Contents lastSaved = Contents.EMPTY;
  private @Nullable Path lastPath;
  private @Nullable String warning;

  /** The stored form: histories by the id of their account. */
  record Contents(Map<String, LedgerHistory> accounts) {
    static final Contents EMPTY = new Contents(Map.of());

    Contents {
      accounts = new TreeMap<>(Map.copyOf(accounts));
    }

    LedgerHistory of(String account) {
      return accounts.getOrDefault(account, LedgerHistory.EMPTY);
    }
  }

  public LedgerFile(Workspace workspace, Time time, String provider) {
    this.workspace = workspace;
    this.time = time;
    this.name = "ledger/" + provider + ".json";
  }

  public Ledger of(String account) {
    return new Ledger(this, account);
  }

  /** The history of each account. */
  public Collection<LedgerHistory> histories() {
    return read().accounts().values();
  }

  synchronized Optional<String> takeWarning() {
    Optional<String> due = Optional.ofNullable(warning);
    warning = null;
    return due;
  }

  synchronized Contents read() {
    Path path = path();
    try {
      return merged(file(path).read().orElse(Contents.EMPTY), unsaved);
    } catch (Failure failure) {
      if (!setAside(path, failure)) {
        warn(failure.getMessage() + " The ledger is kept in memory only.");
      }
      unsaved = merged(lastSaved, unsaved);
      return unsaved;
    }
  }

  synchronized void note(String account, Function<LedgerHistory, List<? extends Entry>> change) {
    Contents known = read();
    if (change.apply(known.of(account)).isEmpty() && unsaved.accounts().isEmpty()) {
      return;
    }
    try {
      lastSaved =
          file(workspace.writable(name))
              .update(
                  stored ->
                      changed(merged(stored.orElse(Contents.EMPTY), unsaved), account, change));
      unsaved = Contents.EMPTY;
    } catch (Failure failure) {
      warn(failure.getMessage() + " The ledger is kept in memory only.");
      unsaved = changed(known, account, change);
    }
  }

  private Path path() {
    Path path = workspace.stored(name);
    if (lastPath != null && !path.equals(lastPath)) {
      unsaved = merged(lastSaved, unsaved);
    }
    lastPath = path;
    return path;
  }

  private static SharedFile<Contents> file(Path path) {
    return new SharedFile<>(path, Contents.class, FORMAT_VERSION);
  }

  /** Moves a damaged file out of the way. One that a later release wrote is left alone. */
  private boolean setAside(Path path, Failure failure) {
    if (failure.code() != ErrorCode.STORE_FAILED || failure.getCause() != null) {
      return false;
    }
    Path aside = path.resolveSibling(path.getFileName() + ".damaged-" + time.now().toEpochMilli());
    try {
      Files.move(path, aside);
    } catch (IOException e) {
      return false;
    }
    warn(
        "The ledger was damaged and is kept as %s. Earlier reservations and cooldowns may be unknown."
            .formatted(aside));
    return true;
  }

  private void warn(String message) {
    if (warned.add(message)) {
      warning = message;
      LoggerFactory.getLogger(LedgerFile.class).warn(message);
    }
  }

  private Contents merged(Contents stored, Contents newer) {
    Map<String, LedgerHistory> accounts = new HashMap<>(stored.accounts());
    newer
        .accounts()
        .forEach(
            (account, history) ->
                accounts.put(
                    account, stored.of(account).with(history.entries().toList(), time.now())));
    return new Contents(accounts);
  }

  private Contents changed(
      Contents contents, String account, Function<LedgerHistory, List<? extends Entry>> change) {
    Map<String, LedgerHistory> accounts = new HashMap<>();
    contents.accounts().entrySet().stream()
        .filter(other -> !other.getKey().equals(account))
        .map(other -> Map.entry(other.getKey(), other.getValue().with(List.of(), time.now())))
        .filter(other -> !other.getValue().equals(LedgerHistory.EMPTY))
        .sorted(Map.Entry.comparingByValue(Comparator.comparing(LedgerFile::lastUsed).reversed()))
        .limit(MOST_ACCOUNTS - 1)
        .forEach(other -> accounts.put(other.getKey(), other.getValue()));
    LedgerHistory history = contents.of(account);
    accounts.put(account, history.with(change.apply(history), time.now()));
    return new Contents(accounts);
  }

  private static Instant lastUsed(LedgerHistory history) {
    return history.entries().map(Entry::at).max(Comparator.naturalOrder()).orElse(Instant.EPOCH);
  }
}
