package dev.devicedrive.testcase.heal;

import dev.devicedrive.screen.Role;
import java.util.List;

/** The roles that one control takes on different platforms. */
public final class EquivalentRoles {
  private static final List<List<Role>> FAMILIES =
      List.of(
          List.of(Role.CHECKBOX, Role.SWITCH),
          List.of(Role.BUTTON, Role.LINK, Role.TAB, Role.SELECT, Role.RADIO),
          List.of(Role.HEADING, Role.TEXT));

  private EquivalentRoles() {}

  /** The role and those that the same control may have on another platform. */
  public static List<Role> equivalentTo(Role role) {
    return FAMILIES.stream()
        .filter(family -> family.contains(role))
        .findFirst()
        .orElse(List.of(role));
  }
}
