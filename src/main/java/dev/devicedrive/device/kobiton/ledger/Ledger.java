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

  /** What went wrong with the file, once, for the next reply. */
  public Optional<String> takeWarning() {
    return file.takeWarning();
  }

  public void note(Entry entry) {
    file.note(account, history -> List.of(entry));
  }

  /** Notes an entry that follows from the history as it stands under the lock, if there is one. */
  public void amend(Function<LedgerHistory, Optional<? extends Entry>> change) {
    file.note(account, history -> change.apply(history).stream().toList());
  }

  /** The device took new work, so any cooldown is over, whatever the estimate said. */
  public void noteCooled(String udid, @Nullable Long deviceId, Instant now) {
    amend(history -> history.lastEndingOn(udid, deviceId).map(ending -> ending.ready(now)));
  }
}
