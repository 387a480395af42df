package io.hivebraid.cli.hive;

import java.util.Locale;

/** Hive's execution engines. */
public enum Engine {
  TEZ,
  MR;

  /** The value of {@code hive.execution.engine}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
