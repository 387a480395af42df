package io.hivebraid.hook;

import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hive.common.util.HiveVersionInfo;

/**
 * The releases and set-ups in which Braid leaves every query alone. They are known before Hive
 * compiles, so that its Vectorizer need not be held back: LLAP's own planning depends on it.
 */
public final class Environment {
  /** A vendor may append its build number. The previews of 4.0.0 name Hive's settings otherwise. */
  private static final Pattern KNOWN_RELEASES = Pattern.compile("4\\.[012]\\.(?!.*(alpha|beta)).+");

  private Environment() {}

  /** Why Braid has to stand aside, if it does. */
  public static Optional<String> obstacle(Configuration conf) {
    String release = HiveVersionInfo.getVersion();
    if (!KNOWN_RELEASES.matcher(release).matches()) {
      return Optional.of("this is Hive " + release + ", and Braid knows only 4.0, 4.1 and 4.2");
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
