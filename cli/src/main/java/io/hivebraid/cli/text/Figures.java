package io.hivebraid.cli.text;

import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Figures {
  private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB");

  private Figures() {}

  /** In powers of 1,000. */
  public static String bytes(double count) {
    double value = count;
    String unit = "B";
    for (int i = 0; i < UNITS.size() && Math.abs(value) >= 999.5; i++) {
      value /= 1000;
      unit = UNITS.get(i);
    }
    return decimal(value, unit.equals("B") || Math.abs(value) >= 9.95 ? 0 : 1) + " " + unit;
  }

  /** With its unit. */
  public static String seconds(double seconds) {
    return decimal(seconds, seconds < 10 ? 2 : 1) + " s";
  }

  /** In seconds, minutes or hours, whichever reads best. */
  public static String duration(double seconds) {
    if (seconds < 100) {
      return seconds(seconds);
    }
    return seconds < 6000 ? decimal(seconds / 60, 1) + " min" : decimal(seconds / 3600, 1) + " h";
  }

  /** As in "37%". Nothing is 0% of nothing. */
  public static String percent(double part, double whole) {
    return decimal(whole == 0 ? 0 : 100 * part / whole, 0) + "%";
  }

  /** As in "2.50x". */
  public static String ratio(double ratio) {
    return decimal(ratio, ratio < 10 ? 2 : 1) + "x";
  }

  /** As in "1 row" and "2,000 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** With {@code places} digits after the point. */
  public static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value);
  }
}
