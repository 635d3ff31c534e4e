package dev.devicedrive.device.kobiton.ledger;

import dev.devicedrive.device.kobiton.ledger.LedgerHistory.Entry;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One account's part of the ledger. Nothing here throws. */
public final class Ledger {
  private final LedgerFile file;
  private final String account;

  Ledger(LedgerFile file, String account) {
    this.file = file;
    this.account = account;
  }

  public LedgerHistory history() {
    return file.read().of(account);
  }

  /** A warning about the ledger's file, for the next reply. Each is returned only once. */
  public Optional<String> takeWarning() {
    return file.takeWarning();
  }

  public void note(Entry entry) {
    file.note(account, history -> List.of(entry));
  }

  /**
   * Adds the entry, if any, that {@code change} derives from the current history. The file is
   * locked meanwhile.
   */
  public void amend(Function<LedgerHistory, Optional<? extends Entry>> change) {
    file.note(account, history -> change.apply(history).stream().toList());
  }

  /**
   * Notes that the device accepted a session or a reservation, so any cooldown is over, whatever
   * the estimate said.
   */
  public void noteCooled(String udid, @Nullable Long deviceId, Instant now) {
    amend(history -> history.lastEndingOn(udid, deviceId).map(ending -> ending.ready(now)));
  }
}
