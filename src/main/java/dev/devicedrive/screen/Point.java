package dev.devicedrive.screen;

/** A position, in the driver's units unless said otherwise. */
public record Point(int x, int y) {}
