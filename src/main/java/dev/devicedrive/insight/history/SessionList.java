package dev.devicedrive.insight.history;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.ListPage;
import dev.devicedrive.core.store.SessionRecord;
import dev.devicedrive.core.store.SessionStore;
import dev.devicedrive.device.kobiton.KobitonProvider;
import dev.devicedrive.device.kobiton.sessions.CloudPage;
import dev.devicedrive.device.kobiton.sessions.CloudSession;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One page of the store's and the clouds' sessions, newest first, each once. */
public final class SessionList {
  private final SessionLookup lookup;
  private final SessionQuery query;
  private final SourceErrors errors = new SourceErrors();
  private final List<MergedSession> stored = new ArrayList<>();

  /** Those of {@link #stored} that a cloud listed, with its record. */
  private final Map<String, MergedSession> listed = new HashMap<>();

  private SessionList(SessionLookup lookup, SessionQuery query) {
    this.lookup = lookup;
    this.query = query;
  }

  public static ObjectNode answer(SessionLookup lookup, SessionQuery query) {
    return new SessionList(lookup, query).answer();
  }

  private ObjectNode answer() {
    Optional<SessionStore.Contents> contents =
        errors.reading("store", () -> Optional.of(lookup.store().contents()));
    contents.ifPresent(read -> read.sessions().forEach(one -> stored.add(MergedSession.of(one))));
    List<MergedSession> others = List.of();
    if (query.reachesCloud()) {
      for (KobitonProvider cloud : lookup.clouds().all()) {
        others =
            merged(
                others,
                errors.reading(cloud.name(), () -> Optional.of(othersIn(cloud))).orElse(List.of()));
      }
    }
    List<MergedSession> all = merged(ours(), others);
    contents.ifPresent(read -> read.damaged().forEach(failure -> errors.add("store", failure)));
    ObjectNode reply = Json.object();
    ArrayNode page = reply.putArray("sessions");
    page.addAll(
        new ListPage(query.offset(), query.limit())
            .cut(all.stream().map(MergedSession::row), reply));
    return errors.addTo(reply);
  }

  /** One more than the page's end, which shows whether another page follows. */
  private int needed() {
    return (int) Math.min((long) query.offset() + query.limit() + 1, Integer.MAX_VALUE / 2);
  }

  /**
   * The cloud's matching sessions that are not stored here. Those that are stored go to {@link
   * #listed}.
   */
  private List<MergedSession> othersIn(KobitonProvider cloud) {
    Map<Long, MergedSession> ours = new HashMap<>();
    for (MergedSession session : stored) {
      if (session.provider().equals(cloud.name()) && lookup.cloudOf(session).isPresent()) {
        ours.putIfAbsent(session.number().orElseThrow(), session);
      }
    }
    // The cloud cannot filter by every state, so a read may leave too few and need a longer one.
    for (int asked = needed(); ; asked *= 2) {
      CloudPage<CloudSession> slice = cloud.sessions().list(query.forCloud(), 0, asked);
      List<MergedSession> matches =
          slice.items().stream()
              .map(row -> joined(cloud, row, Optional.ofNullable(ours.get(row.id()))))
              .filter(query::matchesState)
              .toList();
      if (matches.size() >= needed() || slice.items().size() < asked || !slice.more()) {
        return matches.stream().filter(session -> session.stored().isEmpty()).toList();
      }
    }
  }

  private MergedSession joined(
      KobitonProvider cloud, CloudSession row, Optional<MergedSession> ours) {
    MergedSession session =
        new MergedSession(cloud.name(), ours.flatMap(MergedSession::stored), Optional.of(row));
    ours.ifPresent(one -> listed.put(key(one), session));
    return session;
  }

  private List<MergedSession> ours() {
    List<MergedSession> matches = new ArrayList<>();
    for (int i = 0; i < stored.size() && matches.size() < needed(); i++) {
      MergedSession session = stored.get(i);
      Optional.ofNullable(listed.get(key(session)))
          .or(() -> Optional.of(session).filter(query::matches).map(this::checked))
          .filter(query::matchesState)
          .ifPresent(matches::add);
    }
    return matches;
  }

  /** A session that the store calls open may have timed out since, which only its cloud knows. */
  private MergedSession checked(MergedSession session) {
    boolean doubtful = session.record().map(SessionRecord::end).isEmpty();
    return doubtful && !errors.has(session.provider())
        ? lookup.refreshed(session, errors)
        : session;
  }

  private static String key(MergedSession session) {
    return session.stored().orElseThrow().folder().path().toString();
  }

  /** Keeps each list's own order, so that pages never overlap however a cloud sorts. */
  private static List<MergedSession> merged(List<MergedSession> first, List<MergedSession> second) {
    Deque<MergedSession> left = new ArrayDeque<>(first);
    Deque<MergedSession> right = new ArrayDeque<>(second);
    List<MergedSession> all = new ArrayList<>();
    while (!left.isEmpty() && !right.isEmpty()) {
      all.add((began(right.getFirst()).isAfter(began(left.getFirst())) ? right : left).remove());
    }
    all.addAll(left);
    all.addAll(right);
    return all;
  }

  private static Instant began(MergedSession session) {
    return session.startedAt().orElse(Instant.EPOCH);
  }
}
