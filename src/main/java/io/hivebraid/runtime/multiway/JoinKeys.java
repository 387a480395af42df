package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * The condition of a multiway join: which columns of each input hold each attribute. Rows match
 * when they agree on every attribute that they share. Part of the plan.
 */
public final class JoinKeys implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[][][] columns;

  /**
   * Describes a join.
   *
   * @param columns for each input and attribute, the columns that hold it: several for a composite
   *     key, none if the input lacks the attribute
   */
  public JoinKeys(int[][][] columns) {
    this.columns = columns.clone();
    for (int input = 0; input < inputs(); input++) {
      if (attributesOf(input).length == 0) {
        throw new IllegalArgumentException("input " + input + " has no join key");
      }
    }
  }

  public int inputs() {
    return columns.length;
  }

  public int attributes() {
    return columns[0].length;
  }

  public boolean has(int input, int attribute) {
    return columns[input][attribute].length > 0;
  }

  public int[] columns(int input, int attribute) {
    return columns[input][attribute];
  }

  int[] attributesOf(int input) {
    return IntStream.range(0, attributes()).filter(attribute -> has(input, attribute)).toArray();
  }

  int[] inputsWith(int attribute) {
    return IntStream.range(0, inputs()).filter(input -> has(input, attribute)).toArray();
  }

  /** Marks the rows that match nothing, because one of their keys is NULL. */
  boolean[] unmatchable(int input, Chunk rows) {
    boolean[] marks = new boolean[rows.size()];
    for (int[] key : columns[input]) {
      for (int index : key) {
        Column column = rows.column(index);
        for (int row = 0; column.hasNulls() && row < marks.length; row++) {
          marks[row] |= column.isNull(row);
        }
      }
    }
    return marks;
  }
}
