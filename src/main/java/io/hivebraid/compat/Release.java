package io.hivebraid.compat;

import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hive.common.util.HiveVersionInfo;

/** The Hive in which Braid finds itself. */
public final class Release {
  /** A vendor may append its build number to Hive 4's. The previews of 4.0.0 are another matter. */
  private static final Pattern TESTED =
      Pattern.compile("3\\.1\\.[23]|4\\.[012]\\.(?!.*(alpha|beta)).+");

  /** Initializing these looks up all that Braid calls by name, and chooses the shims. */
  private static final List<String> LOOKUPS =
      Arrays.asList(
          "Descs",
          "Features",
          "HiveVars",
          "TopNKey",
          "BroadcastShim",
          "DriverShim",
          "StatisticsShim",
          "VectorShim");

  private static Set<String> missing;

  private Release() {}

  public static String version() {
    return HiveVersionInfo.getVersion();
  }

  /** Linking does not show that a release computes what Braid expects; only its suites do. */
  public static boolean isTested(String version) {
    return TESTED.matcher(version).matches();
  }

  /**
   * What Braid uses and this Hive lacks. It is checked once for each time that the jar is loaded.
   */
  public static synchronized List<String> missing(boolean usesTez) {
    if (missing == null) {
      missing = check();
    }
    // Hive runs on MapReduce without Tez's jars.
    return missing.stream()
        .filter(name -> usesTez || !name.startsWith("org.apache.tez."))
        .collect(Collectors.toList());
  }

  private static Set<String> check() {
    Set<String> found = new TreeSet<>();
    for (String name : LOOKUPS) {
      int known = Member.MISSING.size();
      try {
        Class.forName(Release.class.getPackage().getName() + "." + name);
      } catch (ClassNotFoundException | LinkageError e) {
        if (Member.MISSING.size() == known) {
          found.add(e.toString());
        }
      }
    }
    found.addAll(Member.MISSING);
    try {
      found.addAll(
          new Links(Release.class.getClassLoader())
              .missing("io.hivebraid.BraidHook", "io.hivebraid"));
    } catch (UncheckedIOException e) {
      found.add("class files that can be read (" + e.getMessage() + ")");
    }
    return found;
  }
}
