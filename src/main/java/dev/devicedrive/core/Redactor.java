package dev.devicedrive.core;

import dev.devicedrive.core.redact.CredentialNames;
import dev.devicedrive.core.redact.FoldedText;
import dev.devicedrive.core.redact.KnownSecret;
import dev.devicedrive.core.redact.KnownSecret.Origin;
import dev.devicedrive.core.redact.SecretDigest;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Hides credentials and typed secrets in whatever leaves the process; {@link KnownSecret} says what
 * counts as an echo of one. The server has one redactor, and each session one of its own that adds
 * what was typed or seen there. Safe for several threads.
 */
public final class Redactor {
  public static final String MASK = "•••";

  /** A page can make any number of tokens, and each one that is remembered slows every text. */
  private static final int MOST_TOKENS = 100;

  /** Fields that hold what a caller wrote to drive a session, which is saved as a test. */
  private static final Set<String> STEP_FIELDS = Set.of("step", "start");

  /** Fields that hold our own ids and fixed words, which callers must get back intact. */
  private static final Set<String> OWN_FIELDS =
      Set.of(
          "sessionId",
          "sessionDir",
          "report",
          "hash",
          "error",
          "state",
          "status",
          "view",
          "action",
          "control",
          "secret",
          "ref",
          "role",
          "outcome",
          "udid",
          "provider",
          "startedAt",
          "endedAt",
          "at");

  private final @Nullable Redactor server;
  private final List<KnownSecret> secrets = new CopyOnWriteArrayList<>();
  private final List<SecretDigest> digests = new CopyOnWriteArrayList<>();

  /**
   * The secrets of sessions that nothing else can equal by chance. The server's redactor hides them
   * too, as an app's files or the cloud's history may hold one; no other session's does.
   */
  private final List<KnownSecret> ofSessions = new CopyOnWriteArrayList<>();

  public Redactor() {
    this(null);
  }

  private Redactor(@Nullable Redactor server) {
    this.server = server;
  }

  /** A redactor that hides the server's credentials, and whatever is added to it alone. */
  public Redactor forSession() {
    return new Redactor(this);
  }

  /** Hides this credential from now on. */
  public void add(String secret) {
    learn(secret, Origin.CREDENTIAL);
  }

  /**
   * Hides a variable's value from now on. A password of one common word is hidden only as a typed
   * one is, in the sessions that type it: a saved test may well need the password "wrong".
   */
  public void addVariable(String name, String value) {
    if (!CredentialNames.isPassword(name)
        || value.strip().contains(" ")
        || !new KnownSecret(value, Origin.CREDENTIAL).isProse()) {
      add(value);
    }
  }

  /** Hides a typed password from now on. False if it is known, also as a credential. */
  public boolean addTyped(String password) {
    boolean isCredential = server != null && server.forSession().isSecret(password);
    return learn(password, Origin.TYPED) && !isCredential;
  }

  /** Hides a token of a page's URL from now on. A short one could be anything, and is left. */
  public void addPageToken(String token) {
    if (new KnownSecret(token, Origin.PAGE).isUnmistakable() && learn(token, Origin.PAGE)) {
      List<KnownSecret> tokens =
          secrets.stream().filter(known -> known.origin() == Origin.PAGE).toList();
      if (tokens.size() > MOST_TOKENS) {
        secrets.remove(tokens.get(0));
      }
    }
  }

  /** Hides a password that an earlier server typed. */
  public void addDigest(SecretDigest digest) {
    digests.add(digest);
  }

  /** Whether all of a text that a caller wrote is a secret. */
  public boolean isSecret(String text) {
    return !text.equals(MASK) && hide(text, true).strip().equals(MASK);
  }

  public String apply(String text) {
    return hide(text, false);
  }

  /** Returns the tree with secrets hidden in its strings; the argument is not changed. */
  public JsonNode apply(JsonNode node) {
    return knowsNothing() ? node : hide(node, true, false);
  }

  /** As {@link #apply(JsonNode)}, for a step that a caller wrote. */
  public JsonNode applyToStep(JsonNode step) {
    return hide(step, true, true);
  }

  public RedactedText text(String text) {
    return new RedactedText(apply(text));
  }

  /** The redacted tree on one line, for a reply. */
  public RedactedText compact(JsonNode node) {
    return new RedactedText(Json.compact(apply(node)));
  }

  /** The redacted tree, indented, for a file. */
  public RedactedText pretty(JsonNode node) {
    return new RedactedText(Json.pretty(apply(node)));
  }

  /**
   * For text whose own structure must survive, since a secret can equal a ref, a tag or a number.
   * The writer is given the masking function, and passes each piece of outside text through it.
   */
  public RedactedText compose(Function<UnaryOperator<String>, String> writer) {
    return new RedactedText(writer.apply(this::apply));
  }

  private synchronized boolean learn(String given, Origin origin) {
    String value = given.strip();
    if (value.isEmpty() || value.equals(MASK) || isIn(secrets, value, origin)) {
      return false;
    }
    KnownSecret secret = new KnownSecret(value, origin);

    secrets.add(secret);
    if (server != null
        && origin != Origin.PAGE
        && secret.isUnmistakable()
        && !isIn(server.ofSessions, value, origin)) {
      server.ofSessions.add(secret);
    }
    return true;
  }

  private static boolean isIn(List<KnownSecret> known, String value, Origin origin) {
    return known.stream().anyMatch(one -> one.origin() == origin && one.value().equals(value));
  }

  private List<KnownSecret> others() {
    return server == null ? ofSessions : server.secrets;
  }

  private boolean knowsNothing() {
    return secrets.isEmpty() && others().isEmpty() && digests.isEmpty();
  }

  private String hide(String text, boolean inStep) {
    if (text.isEmpty() || knowsNothing()) {
      return text;
    }
    FoldedText folded = new FoldedText(text);
    digests.forEach(digest -> digest.foundIn(folded).forEach(this::addTyped));
    BitSet echoes = new BitSet();
    for (List<KnownSecret> known : List.of(secrets, others())) {
      for (KnownSecret secret : known) {
        if (inStep) {
          secret.markInStep(folded, echoes);
        } else {
          secret.markEchoes(folded, echoes);
        }
      }
    }
    return echoes.isEmpty() ? text : masked(text, echoes);
  }

  private static String masked(String text, BitSet echoes) {
    StringBuilder masked = new StringBuilder();
    int kept = 0;
    for (int at = echoes.nextSetBit(0); at >= 0; at = echoes.nextSetBit(kept)) {
      masked.append(text, kept, at).append(MASK);
      kept = echoes.nextClearBit(at);
    }
    return masked.append(text, kept, text.length()).toString();
  }

  private JsonNode hide(JsonNode node, boolean own, boolean inStep) {
    if (node.isString()) {
      return StringNode.valueOf(hide(node.asString(), inStep));
    }
    if (!own && node.isNumber() && hide(node.asString(), inStep).equals(MASK)) {
      return StringNode.valueOf(MASK);
    }
    if (node.isArray()) {
      ArrayNode copy = Json.array();
      node.forEach(item -> copy.add(hide(item, own, inStep)));
      return copy;
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode copy = Json.object();
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      // What a driver answered, or a caller sent it, can use any field name.
      boolean ownBelow = own && !name.equals("value") && !name.equals("body");
      boolean intact = own && value.isString() && OWN_FIELDS.contains(name);
      boolean stepBelow = inStep || (own && STEP_FIELDS.contains(name));
      copy.set(own ? name : hide(name, inStep), intact ? value : hide(value, ownBelow, stepBelow));
    }
    return copy;
  }
}
