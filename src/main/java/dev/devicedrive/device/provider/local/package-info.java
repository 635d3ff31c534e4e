/**
 * The local provider: this machine's emulators, simulators and attached phones, driven through an
 * Appium that we start.
 */
@NullMarked
package dev.devicedrive.device.provider.local;

import org.jspecify.annotations.NullMarked;
