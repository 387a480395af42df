package io.hivebraid.cli.hive;

/** A session's settings and variables at one moment. */
public interface SavedSettings {
  /** Puts the session back as it was. May be called more than once. */
  void restore();
}
