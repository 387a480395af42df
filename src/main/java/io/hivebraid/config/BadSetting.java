package io.hivebraid.config;

/** A setting has a value that is not allowed. It fails the query even when faults fall back. */
public final class BadSetting extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadSetting(String key, String value, String allowed) {
    super(key + " is '" + value + "', but must be " + allowed);
  }
}
