package dev.devicedrive.screen.image;

/** An encoded image. The bytes are shared, not copied. */
@SuppressWarnings("ArrayRecordComponent")
public record Picture(byte[] bytes, String mimeType) {}
