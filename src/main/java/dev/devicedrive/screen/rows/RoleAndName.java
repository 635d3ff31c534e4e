package dev.devicedrive.screen.rows;

import dev.devicedrive.screen.Role;

/** A role and a name, which several elements may share. */
public record RoleAndName(Role role, String name) {}
