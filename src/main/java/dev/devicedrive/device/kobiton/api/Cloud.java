package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Json;
import dev.devicedrive.core.Simulated;
import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.ledger.Ledger;
import dev.devicedrive.device.webdriver.Hub;
import tools.jackson.databind.node.ObjectNode;

/**
 * What one tool call needs to reach the cloud: the account, its clients and its ledger.
 *
 * @param simulated whether all of it is known to be simulated, whatever its replies say
 */
public record Cloud(
    String provider,
    boolean simulated,
    Account account,
    CloudDelays delays,
    Ledger ledger,
    Http http,
    Time time,
    String aiToolName) {

  public RestClient rest() {
    return new RestClient(http, account);
  }

  public HostedTools hosted() {
    return new HostedTools(http, account, aiToolName);
  }

  public Hub hub() {
    return new Hub(http, account.url("wd/hub"), account.authorization());
  }

  /** A reply of unknown shape, whole, as a tool's own. A bare list goes under {@code listName}. */
  public ObjectNode asReply(String listName, LenientJson reply) {
    return Simulated.mark(
        reply.json() instanceof ObjectNode object
            ? object
            : Json.object().set(listName, reply.json()),
        simulates(reply));
  }

  /** Whether what this reply describes is simulated. */
  public boolean simulates(LenientJson reply) {
    return simulated || reply.simulated();
  }
}
