package dev.devicedrive.core;

/** The kind of interface being driven. A browser or web view on a phone is {@link #WEB}. */
public enum Platform {
  ANDROID,
  IOS,
  WEB
}
