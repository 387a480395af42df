package io.hivebraid.explain;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A list as a map, which EXPLAIN prints one entry to a line. It leaves out a null. */
final class Numbered {
  private Numbered() {}

  /** EXPLAIN sorts the keys as text, so they are padded to keep 10 after 9. */
  static <T> Map<String, T> forText(Collection<T> items) {
    return number(items, "%0" + String.valueOf(items.size()).length() + "d");
  }

  /** Its getter's name must sort after that of the text's, whose entry it then replaces. */
  static <T> Map<String, T> forJson(Collection<T> items) {
    return number(items, "%d");
  }

  private static <T> Map<String, T> number(Collection<T> items, String format) {
    Map<String, T> numbered = new TreeMap<>();
    for (T item : items) {
      numbered.put(String.format(Locale.ROOT, format, numbered.size() + 1), item);
    }
    return numbered.isEmpty() ? null : numbered;
  }
}
