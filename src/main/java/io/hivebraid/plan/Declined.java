package io.hivebraid.plan;

import io.hivebraid.config.Settings;

/** Why a rewrite is not made. The message is the reason, as the user reads it in EXPLAIN. */
public final class Declined extends Exception {
  private static final long serialVersionUID = 1L;

  private final String remedy;
  private final String detail;

  public Declined(String reason) {
    this(reason, null, null);
  }

  /**
   * A refusal that the user may be able to change.
   *
   * @param remedy the statement or the edit that may change it, or null
   * @param detail the figures behind it, or null
   */
  public Declined(String reason, String remedy, String detail) {
    super(reason, null, false, false);
    this.remedy = remedy;
    this.detail = detail;
  }

  /** Declines if the condition holds. */
  public static void when(boolean condition, String reason) throws Declined {
    if (condition) {
      throw new Declined(reason);
    }
  }

  /** The same, with what the user can do about it. */
  public static void when(boolean condition, String reason, String remedy) throws Declined {
    if (condition) {
      throw new Declined(reason, remedy, null);
    }
  }

  /** Declines if one of Braid's switches is off. */
  public static void unlessOn(Settings settings, String key) throws Declined {
    if (!settings.isOn(key)) {
      throw new Declined(key + " is false", "SET hivevar:" + key + "=true;", null);
    }
  }

  /** The same, said of one stage. */
  public Declined at(Stage stage) {
    return new Declined(stage.vertex() + ": " + getMessage(), remedy, detail);
  }

  public String remedy() {
    return remedy;
  }

  public String detail() {
    return detail;
  }
}
