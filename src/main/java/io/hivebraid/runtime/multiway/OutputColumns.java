package io.hivebraid.runtime.multiway;

import java.io.Serializable;
import java.util.stream.IntStream;

/** Where each column of a multiway join's result comes from. Part of the plan. */
public final class OutputColumns implements Serializable {
  private static final long serialVersionUID = 1L;

  private final int[] inputs;
  private final int[] columns;

  /** Result column {@code i} is column {@code columns[i]} of input {@code inputs[i]}. */
  public OutputColumns(int[] inputs, int[] columns) {
    this.inputs = inputs.clone();
    this.columns = columns.clone();
  }

  int width() {
    return inputs.length;
  }

  /** The result columns that come from an input. */
  int[] positionsOf(int input) {
    return IntStream.range(0, width()).filter(i -> inputs[i] == input).toArray();
  }

  /** The input's columns that fill those positions. */
  int[] columnsOf(int input) {
    return IntStream.of(positionsOf(input)).map(i -> columns[i]).toArray();
  }
}
