package io.hivebraid.qtest.fuzz;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One statement to run both ways.
 *
 * @param settings Hive's settings for both runs, where they differ from the session's
 * @param targets the tables that the statement writes; it returns rows itself if there are none
 * @param ordered whether the order of the rows is part of the answer
 */
record Query(
    String sql, Map<String, String> settings, List<WrittenTable> targets, boolean ordered) {
  static boolean mentions(String text, String name) {
    return Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(text).find();
  }

  boolean mentions(String name) {
    return mentions(sql, name);
  }

  boolean finds(String regex) {
    return Pattern.compile(regex).matcher(sql).find();
  }

  Query with(Map<String, String> more) {
    Map<String, String> merged = new TreeMap<>(settings);
    merged.putAll(more);
    return new Query(sql, merged, targets, ordered);
  }
}
