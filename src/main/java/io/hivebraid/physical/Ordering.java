package io.hivebraid.physical;

import io.hivebraid.runtime.step.SortOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** An order of each cell's rows, by some columns of a step's output. */
public final class Ordering {
  public static final Ordering NONE = new Ordering(new int[0], "", "");

  private final int[] columns;
  private final String directions;
  private final String nulls;

  private Ordering(int[] columns, String directions, String nulls) {
    this.columns = columns.clone();
    this.directions = directions.substring(0, columns.length);
    this.nulls = nulls.substring(0, columns.length);
  }

  /** The order of one of Hive's shuffles, whose leading keys are in the given columns. */
  public static Ordering of(ReduceSinkDesc shuffle, int... columns) {
    return new Ordering(columns, shuffle.getOrder(), shuffle.getNullOrder());
  }

  /** An order in which only equal rows tie. */
  public static Ordering total(int width) {
    return new Ordering(
        IntStream.range(0, width).toArray(),
        StringUtils.repeat('+', width),
        StringUtils.repeat('a', width));
  }

  public int[] columns() {
    return columns.clone();
  }

  public boolean isNone() {
    return columns.length == 0;
  }

  /** Whether rows in this order are also in the required one. */
  public boolean satisfies(Ordering required) {
    return directions.startsWith(required.directions)
        && nulls.startsWith(required.nulls)
        && Arrays.equals(Arrays.copyOf(columns, required.columns.length), required.columns);
  }

  public SortOrder toSortOrder() {
    return new SortOrder(columns, directions, nulls);
  }
}
