package dev.devicedrive.screen;

/** A role and a name, which several elements may share. */
record Look(Role role, String name) {}
