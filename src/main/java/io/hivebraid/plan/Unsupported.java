package io.hivebraid.plan;

/** Braid cannot prove a shape safe. The message is the reason, as the user reads it in EXPLAIN. */
public final class Unsupported extends Exception {
  private static final long serialVersionUID = 1L;

  public Unsupported(String reason) {
    super(reason, null, false, false);
  }

  /** Declines if the condition holds. */
  public static void when(boolean condition, String reason) throws Unsupported {
    if (condition) {
      throw new Unsupported(reason);
    }
  }
}
