package dev.devicedrive.device.provider;

import dev.devicedrive.core.Progress;
import dev.devicedrive.device.webdriver.Wire;
import java.nio.file.Path;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** An open session, with what its provider must do when it ends. */
public interface Lease {
  /** How a provider's sessions differ from plain WebDriver ones. */
  enum Trait {
    /**
     * The server records commands as a test case, so steps use the older endpoints that it records,
     * and secrets are typed in its private mode.
     */
    RECORDED,
    /** The browser runs on this machine, so it may open only http and https. */
    LOCAL_BROWSER,
    /** We started the driver, and releasing the lease kills it whether or not DELETE succeeded. */
    OWN_PROCESS,
    /** The simulator's screen stream, from which its driver makes a video, is kept off. */
    NO_SCREEN_STREAM
  }

  SessionHandle handle();

  /** The same object each time, since a step learns from it which actions were sent. */
  Wire wire();

  Set<Trait> traits();

  /**
   * Whether the provider's cloud records this session as a test case, but leaves out a command to
   * this WebDriver path.
   *
   * @param path relative to the session, such as {@code /element/7/click}
   */
  default boolean omitsFromTestCase(String path) {
    return false;
  }

  /**
   * The name by which the server can fetch a build that is on this computer. A cloud uploads it.
   */
  default String referenceTo(Path build, Progress progress) {
    return build.toString();
  }

  /**
   * Frees what the provider holds for the session. Called once, after WebDriver's DELETE was sent
   * or the session was found gone. It does not throw.
   *
   * @param deleted whether the session is known to have ended
   * @return fields for the caller's reply, such as a link or a warning
   */
  ObjectNode release(boolean deleted, boolean keepReservation);
}
