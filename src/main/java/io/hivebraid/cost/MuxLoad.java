package io.hivebraid.cost;

import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.plan.Lineage;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Feed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows that one input of a fusion sends through the shuffle. */
final class MuxLoad {
  final CellInput input;

  /** Each row once for all its readers, and once for each cell that it goes to. */
  final double rows;

  /** The size of a row in a reducer's memory. */
  final double width;

  /** The size of a row in a block. */
  final double packedWidth;

  /** The number of values of the key that chooses the cell; infinite on a grid. */
  final double keys;

  /** The share of the rows that the most frequent key sends to one cell; 0 on a grid. */
  final double topShare;

  MuxLoad(CellInput input, Estimator estimator) {
    this.input = input;
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    List<RowsEstimate> readers = new ArrayList<>();
    int largest = 0;
    double source = 1;
    for (Feed feed : input.readers()) {
      RowsEstimate wanted = estimator.output(feed.tap(), feed.columns());
      int[] positions = input.positions(readers.size());
      for (int i = 0; i < positions.length; i++) {
        columns.put(positions[i], wanted.column(String.valueOf(i)));
      }
      readers.add(wanted);
      largest = wanted.rows() > readers.get(largest).rows() ? readers.size() - 1 : largest;
      source = Math.max(source, estimator.output(Lineage.origin(feed.tap())).rows());
    }
    rows =
        input.router().replication()
            * anyOf(source, readers.stream().mapToDouble(RowsEstimate::rows).toArray());
    width = columns.values().stream().mapToDouble(ColumnEstimate::width).sum();
    packedWidth = columns.values().stream().mapToDouble(ColumnEstimate::packedWidth).sum();
    List<String> key = keyColumns(input, largest);
    keys = key.isEmpty() ? Double.POSITIVE_INFINITY : readers.get(largest).distinct(key);
    topShare = key.isEmpty() ? 0 : readers.get(largest).topShare(key);
  }

  /**
   * The rows that at least one of several filters keeps. Filters that keep equally many rows are
   * taken to be the same filter, and others to be independent.
   */
  static double anyOf(double rows, double... kept) {
    double none =
        Arrays.stream(kept)
            .distinct()
            .map(some -> 1 - Math.min(1, some / rows))
            .reduce(1, (a, b) -> a * b);
    return Math.max(1, rows * (1 - none));
  }

  double bytes() {
    return input.bytes().orElse(rows * packedWidth);
  }

  private static List<String> keyColumns(CellInput input, int reader) {
    List<String> names = new ArrayList<>();
    int[] keys = input.router().splitKeys();
    int[] positions = input.positions(reader);
    for (int i = 0; keys != null && i < positions.length; i++) {
      int position = positions[i];
      if (Arrays.stream(keys).anyMatch(key -> key == position)) {
        names.add(String.valueOf(i));
      }
    }
    return names;
  }
}
