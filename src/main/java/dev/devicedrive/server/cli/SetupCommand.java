package dev.devicedrive.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.devicedrive.core.ErrorCode;
import dev.devicedrive.core.Failure;
import dev.devicedrive.device.kobiton.account.Account;
import dev.devicedrive.device.kobiton.account.Credentials;
import dev.devicedrive.device.kobiton.api.RestClient;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Asks for Kobiton credentials, and stores them once Kobiton has accepted them. */
@Command(
    name = "setup",
    description = {
      "Check and store Kobiton credentials.",
      "Piped input is three lines: user name, API key, and optionally the API's address."
    })
final class SetupCommand implements Callable<Integer> {
  private final BaseServices base;

  @SuppressWarnings("NullAway.Init")
  @Spec
  private CommandSpec spec;

  /** Asks one question; the answer is empty at the end of the input. */
  private interface Questions {
    String ask(String prompt, boolean hidden) throws IOException;
  }

  SetupCommand(BaseServices base) {
    this.base = base;
  }

  @Override
  public Integer call() throws IOException {
    Credentials credentials = new Credentials(base.settings(), base.redactor());
    try {
      Account account = ask(credentials, questions());
      String user = check(account);
      credentials.save(account);
      PrintWriter out = spec.commandLine().getOut();
      out.printf(
          "Kobiton accepts %s. Saved as profile %s in %s.%n",
          user, credentials.profile(), credentials.file());
      if (credentials.inEnvironment()) {
        out.println("KOBITON_USER is set in this environment; unset it for the file to be used.");
      }
      out.flush();
      return 0;
    } catch (Failure failure) {
      PrintWriter err = spec.commandLine().getErr();
      err.println(
          base.redactor().apply(failure.getMessage() + " Nothing was saved. " + failure.next()));
      err.flush();
      return 1;
    }
  }

  private static Account ask(Credentials credentials, Questions questions) throws IOException {
    String usual = credentials.address();
    String user = questions.ask("Kobiton user name: ", false);
    String key = questions.ask("API key (not shown): ", true);
    String address = questions.ask("API address [" + usual + "]: ", false);
    return credentials.typed(user, key, address.isBlank() ? usual : address);
  }

  private String check(Account account) {
    try {
      return new RestClient(base.http().get(), account).whoAmI();
    } catch (Failure failure) {
      throw failure.code() == ErrorCode.AUTH_FAILED
          ? new Failure(
              failure.code(), failure.getMessage(), "Check both in the Kobiton portal's settings.")
          : failure;
    }
  }

  /**
   * With no terminal, the answers are read as lines without prompts, since a typed key could not be
   * hidden.
   */
  @SuppressWarnings("SystemConsoleNull")
  private Questions questions() {
    Console console = System.console();
    if (console != null) {
      return (prompt, hidden) ->
          hidden
              ? Optional.ofNullable(console.readPassword("%s", prompt)).map(String::new).orElse("")
              : Optional.ofNullable(console.readLine("%s", prompt)).orElse("");
    }
    spec.commandLine()
        .getErr()
        .println("No terminal: reading user name, API key and address as lines of input.");
    spec.commandLine().getErr().flush();
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    return (prompt, hidden) -> Optional.ofNullable(lines.readLine()).orElse("");
  }
}
