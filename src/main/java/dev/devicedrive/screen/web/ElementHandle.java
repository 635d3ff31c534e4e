package dev.devicedrive.screen.web;

/**
 * How a listed element is operated.
 *
 * @param address the element itself; for text, the block that holds it
 * @param target what to click, which for a hidden input is its label
 * @param clickable whether a driver's click on the target, aimed at its middle, would hit it
 * @param opensTab whether it is known to open a new tab
 */
public record ElementHandle(
    ElementAddress address, ElementAddress target, boolean clickable, boolean opensTab) {}
