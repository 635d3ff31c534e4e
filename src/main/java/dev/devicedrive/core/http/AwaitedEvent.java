package dev.devicedrive.core.http;

/**
 * An OkHttp request tag that picks one event. If the reply is a stream of server-sent events, the
 * answer's body is the data of the first event that matches, and the stream is read no further: a
 * server may hold it open.
 */
@FunctionalInterface
public interface AwaitedEvent {
  boolean matches(String data);
}
