package dev.devicedrive.device.kobiton.api;

import dev.devicedrive.core.Time;
import dev.devicedrive.core.http.Http;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.ledger.Ledger;
import dev.devicedrive.device.webdriver.Hub;

/**
 * One account's cloud, as a single call reaches it.
 *
 * @param simulated whether all of it is known to be simulated, whatever its replies say
 */
public record Cloud(
    String provider,
    boolean simulated,
    Account account,
    Estimates estimates,
    Ledger ledger,
    Http http,
    Time time) {

  public Rest rest() {
    return new Rest(http, account);
  }

  public Hosted hosted() {
    return new Hosted(http, account);
  }

  public Hub hub() {
    return new Hub(http, account.url("wd/hub"), account.authorization());
  }

  /** Whether what this reply describes is simulated. */
  public boolean simulates(Loose reply) {
    return simulated || reply.simulated();
  }
}
