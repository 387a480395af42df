package io.hivebraid;

import io.hivebraid.config.Settings;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/**
 * Holds back the steps of Hive's compiler that must come after Braid, or not at all. The user's
 * values are kept in the configuration itself, which Hive may copy between the two hook calls.
 */
final class Deferral {
  private static final String SAVED = "braid.deferred.";
  private static final String ORDER = SAVED + "order";

  /** Unlike the public switch, this one is read by the Vectorizer alone. */
  private static final String VECTORIZER = "hive.test.vectorized.execution.enabled.override";

  private static final String UNSET = "(unset)";

  private final Configuration conf;

  Deferral(Configuration conf) {
    this.conf = conf;
  }

  void begin(boolean asksForOrder) {
    conf.setBoolean(ORDER, asksForOrder);
    // On MapReduce the flag would also start Hive's own correlation optimizer.
    override(Settings.ENABLED, "false");
  }

  void holdBackVectorizer() {
    override(VECTORIZER, "disable");
  }

  boolean isActive() {
    return conf.get(ORDER) != null;
  }

  boolean asksForOrder() {
    return conf.getBoolean(ORDER, true);
  }

  /** Puts the user's values back, if any were changed. */
  void end() {
    for (String key : Arrays.asList(VECTORIZER, Settings.ENABLED)) {
      String saved = conf.getRaw(SAVED + key);
      if (UNSET.equals(saved)) {
        conf.unset(key);
      } else if (saved != null) {
        conf.set(key, saved);
      }
      conf.unset(SAVED + key);
    }
    conf.unset(ORDER);
  }

  private void override(String key, String value) {
    String own = conf.getRaw(key);
    conf.set(SAVED + key, own == null ? UNSET : own);
    conf.set(key, value);
  }
}
