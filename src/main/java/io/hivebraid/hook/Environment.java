package io.hivebraid.hook;

import io.hivebraid.compat.Release;
import io.hivebraid.config.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * The releases and set-ups in which Braid leaves every query alone. They are known before Hive
 * compiles, so that its Vectorizer need not be held back: LLAP's own planning depends on it.
 */
public final class Environment {
  private static final int NAMED = 3;

  private Environment() {}

  /** Why Braid has to stand aside, if it does. */
  public static Optional<String> obstacle(Configuration conf, Map<String, String> variables) {
    List<String> missing =
        Release.missing("tez".equalsIgnoreCase(conf.get("hive.execution.engine")));
    if (!missing.isEmpty()) {
      boolean isOwn = missing.stream().allMatch(name -> name.startsWith("io.hivebraid."));
      return Optional.of(
          (isOwn
                  ? "Braid's jar is incomplete; it lacks "
                  : "Hive " + Release.version() + " lacks what Braid uses: ")
              + String.join(", ", missing.subList(0, Math.min(NAMED, missing.size())))
              + (missing.size() > NAMED ? " and " + (missing.size() - NAMED) + " more" : ""));
    } else if (!Release.isTested(Release.version()) && !Settings.allowsUntested(conf, variables)) {
      return Optional.of(
          "Braid was not tested on Hive "
              + Release.version()
              + "; to use it all the same, set "
              + Settings.UNTESTED
              + "=true");
    } else if (!conf.get("hive.execution.engine").matches("(?i)tez|mr")) {
      return Optional.of("hive.execution.engine is neither tez nor mr");
    } else if ("tez".equalsIgnoreCase(conf.get("hive.execution.engine"))
        && "llap".equalsIgnoreCase(conf.get("hive.execution.mode"))) {
      return Optional.of("hive.execution.mode is llap, and LLAP's daemons do not get added jars");
    } else if ("mr".equalsIgnoreCase(conf.get("hive.execution.engine"))
        && conf.getBoolean("hive.exec.submitviachild", false)) {
      return Optional.of("hive.exec.submitviachild would give one job's input format to the next");
    } else if (conf.getBoolean("hive.exec.infer.bucket.sort", false)) {
      return Optional.of(
          "hive.exec.infer.bucket.sort would record buckets and an order that cells do not have");
    }
    return Optional.empty();
  }
}
