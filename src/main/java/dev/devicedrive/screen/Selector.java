package dev.devicedrive.screen;

/** A WebDriver locator, such as {@code accessibility id} and its value. */
public record Selector(String using, String value) {}
