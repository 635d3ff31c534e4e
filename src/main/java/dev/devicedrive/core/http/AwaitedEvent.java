package dev.devicedrive.core.http;

/**
 * A request's tag. If the reply is a stream of server-sent events, the answer's body is the data of
 * the first event that matches, and the stream is not read on: a server may hold it open.
 */
@FunctionalInterface
public interface AwaitedEvent {
  boolean matches(String data);
}
