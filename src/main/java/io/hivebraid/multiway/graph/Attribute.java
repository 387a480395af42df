package io.hivebraid.multiway.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Columns of different relations that are equal, and not NULL, in every row of the result. */
public final class Attribute {
  private final Map<Integer, String> columns = new TreeMap<>();
  private long holders;

  Attribute(int relation, String column) {
    columns.put(relation, column);
    holders = 1L << relation;
  }

  /** The relations that have it. */
  public long holders() {
    return holders;
  }

  /** The column that stands for it in the join of some relations; null if none of them has it. */
  public String columnIn(long relations) {
    return columns.get(Long.numberOfTrailingZeros(relations & holders));
  }

  /** One column of each of its relations. */
  public List<String> columns() {
    return new ArrayList<>(columns.values());
  }

  boolean has(String column) {
    return columns.containsValue(column);
  }

  void absorb(Attribute other) {
    columns.putAll(other.columns);
    holders |= other.holders;
  }
}
