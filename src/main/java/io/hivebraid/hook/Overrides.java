package io.hivebraid.hook;

import io.hivebraid.config.Settings;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/**
 * The settings of Hive's that Braid changes for part of a statement. The user's values are kept in
 * the configuration itself, which Hive may copy for a nested statement in the meantime.
 */
public final class Overrides {
  private static final String SAVED = "braid.saved.";
  private static final String UNSET = "(unset)";

  /** Unlike the public switch, this one is read by the Vectorizer alone. */
  private static final String VECTORIZER = "hive.test.vectorized.execution.enabled.override";

  private static final String PRE_HOOKS = "hive.exec.pre.hooks";

  private final Configuration conf;

  public Overrides(Configuration conf) {
    this.conf = conf;
  }

  /** On MapReduce, Braid's switch would also start Hive's own correlation optimizer. */
  public void stopHivesOptimizer() {
    override(Settings.ENABLED, "false");
  }

  /** Braid rewrites row operators, and runs the Vectorizer itself afterwards. */
  public void holdBackVectorizer() {
    override(VECTORIZER, "disable");
  }

  /** Hive reads its list of pre-execution hooks only once the statement is compiled. */
  void runFirstBeforeExecution(Class<?> hook) {
    String others = conf.getTrimmed(PRE_HOOKS, "");
    override(PRE_HOOKS, hook.getName() + (others.isEmpty() ? "" : "," + others));
  }

  /** Puts the user's values back, if any were changed. */
  public void undo() {
    for (String key : Arrays.asList(VECTORIZER, Settings.ENABLED, PRE_HOOKS)) {
      String saved = conf.getRaw(SAVED + key);
      if (UNSET.equals(saved)) {
        conf.unset(key);
      } else if (saved != null) {
        conf.set(key, saved);
      }
      conf.unset(SAVED + key);
    }
  }

  private void override(String key, String value) {
    String own = conf.getRaw(key);
    conf.set(SAVED + key, own == null ? UNSET : own);
    conf.set(key, value);
  }
}
