package dev.devicedrive.screen;

/** A role and a name, which several elements may share. */
record RoleAndName(Role role, String name) {}
