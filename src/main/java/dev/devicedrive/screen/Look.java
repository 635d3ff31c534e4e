package dev.devicedrive.screen;

import org.jspecify.annotations.Nullable;

/** A role and a name, which several elements may share. */
record Look(Role role, String name) {
  // Written out, since the generated pair is several times slower under the quick compiler.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Look look && role == look.role && name.equals(look.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
