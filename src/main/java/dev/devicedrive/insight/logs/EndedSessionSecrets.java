package dev.devicedrive.insight.logs;

import dev.devicedrive.core.Redactor;
import dev.devicedrive.core.store.SessionFolder;
import dev.devicedrive.session.SessionListener;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps the redactors of the last sessions, since a cloud's log can be read only after the end. */
public final class EndedSessionSecrets implements SessionListener {
  private static final int MOST_KEPT = 200;

  private final Map<Path, Redactor> redactors = new LinkedHashMap<>();

  @Override
  public synchronized void concluded(SessionFolder folder) {
    redactors.put(folder.path(), folder.redactor());
    if (redactors.size() > MOST_KEPT) {
      redactors.remove(redactors.keySet().iterator().next());
    }
  }

  synchronized Optional<Redactor> of(SessionFolder folder) {
    return Optional.ofNullable(redactors.get(folder.path()));
  }
}
