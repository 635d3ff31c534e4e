package dev.devicedrive.server.mcp;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A tool as the model sees it, and the code that answers it.
 *
 * <pre>{@code
 * Tool.named("getApp", "An app and its versions.")
 *     .readOnly()
 *     .takes(Param.integer("appId").required())
 *     .handle(call -> Reply.of(apps.get(call.args().requiredText("appId"))));
 * }</pre>
 *
 * <p>A handler sees only known names, with the required ones present, and may simply throw a {@link
 * dev.devicedrive.core.Failure}. Every tool also takes {@code userIntent}; do not declare it.
 */
public record Tool(
    String name,
    String description,
    List<Param> params,
    Set<Trait> traits,
    CallOrder order,
    Function<ToolCall, Reply> handler) {

  /** What is known of a tool. One with no trait changes things but destroys none. */
  public enum Trait {
    READ_ONLY,
    DESTRUCTIVE,
    IDEMPOTENT,
    OWN_SESSION
  }

  public Tool {
    params = List.copyOf(params);
    traits = Set.copyOf(traits);
  }

  public static Builder named(String name, String description) {
    return new Builder(name, description);
  }

  /** This tool, with a listener that sees each call before the handler does. */
  public Tool observedBy(Consumer<ToolCall> listener) {
    return new Tool(
        name,
        description,
        params,
        traits,
        order,
        call -> {
          listener.accept(call);
          return handler.apply(call);
        });
  }

  /** A tool that still lacks its handler. */
  public static final class Builder {
    private final String name;
    private final String description;
    private final List<Param> params = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private CallOrder order = CallOrder.FREE;

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    public Builder takes(Param... more) {
      params.addAll(List.of(more));
      return this;
    }

    /** Changes nothing; some hosts then call it without asking. */
    public Builder readOnly() {
      return has(Trait.READ_ONLY);
    }

    /** May do what cannot be taken back. */
    public Builder destructive() {
      return has(Trait.DESTRUCTIVE);
    }

    /** A second call with the same arguments changes nothing more. */
    public Builder idempotent() {
      return has(Trait.IDEMPOTENT);
    }

    /**
     * Answers only with what a session has redacted itself, so the passwords that other sessions
     * typed are not looked for in its replies.
     */
    public Builder ownSession() {
      return has(Trait.OWN_SESSION);
    }

    public Builder order(CallOrder order) {
      this.order = order;
      return this;
    }

    public Tool handle(Function<ToolCall, Reply> handler) {
      return new Tool(name, description, params, traits, order, handler);
    }

    private Builder has(Trait trait) {
      traits.add(trait);
      return this;
    }
  }
}
