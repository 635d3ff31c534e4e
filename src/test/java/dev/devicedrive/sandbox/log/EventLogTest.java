package dev.devicedrive.sandbox.log;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class EventLogTest {
  @Test
  void aFullLogDropsItsOldestEventsAndCountsThem() {
    EventLog log = new EventLog();
    for (int i = 0; i < EventLog.CAPACITY + 2; i++) {
      log.add(new Event.Reserved(i, "phone"));
    }

    assertThat(log.dropped()).isEqualTo(2);
    assertThat(log.events()).hasSize(EventLog.CAPACITY).startsWith(new Event.Reserved(2, "phone"));
  }
}
