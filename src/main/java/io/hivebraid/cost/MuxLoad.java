package io.hivebraid.cost;

import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.physical.GridPort;
import io.hivebraid.physical.Load;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Lineage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** The rows that one input of a fusion sends through the shuffle. */
final class MuxLoad {
  final MuxInput input;

  /** Each row counts once for all its readers. */
  final Load load;

  /** The number of values of the key that chooses the cell; on a grid, its cells. */
  final double keys;

  /** The share of the rows that go to the fullest cell, as far as statistics tell. */
  final double topShare;

  MuxLoad(MuxInput input, Estimator estimator) {
    this.input = input;
    if (input.gridJoin() != null) {
      GridPort port = input.gridJoin().port(input.readers().get(0).port());
      Load all = port.load();
      load = new Load(all.rows / port.inputs().size(), all.copies, all.width, all.packedWidth);
      keys = input.gridJoin().grid().cells();
      topShare = 1 / keys;
      return;
    }
    Map<Integer, ColumnEstimate> columns = new HashMap<>();
    List<RowsEstimate> readers = new ArrayList<>();
    int largest = 0;
    double source = 1;
    for (StepInput reader : input.readers()) {
      RowsEstimate wanted = estimator.output(reader.source(), reader.columns());
      int[] positions = input.positions(readers.size());
      for (int i = 0; i < positions.length; i++) {
        columns.put(positions[i], wanted.column(String.valueOf(i)));
      }
      readers.add(wanted);
      largest = wanted.rows() > readers.get(largest).rows() ? readers.size() - 1 : largest;
      source = Math.max(source, estimator.output(Lineage.origin(reader.source())).rows());
    }
    load =
        new Load(
            anyOf(source, readers.stream().mapToDouble(RowsEstimate::rows).toArray()),
            1,
            columns.values().stream().mapToDouble(ColumnEstimate::width).sum(),
            columns.values().stream().mapToDouble(ColumnEstimate::packedWidth).sum());
    int[] positions = input.positions(largest);
    List<String> key =
        IntStream.range(0, positions.length)
            .filter(i -> ArrayUtils.contains(input.routedBy(), positions[i]))
            .mapToObj(String::valueOf)
            .collect(Collectors.toList());
    keys = readers.get(largest).distinct(key);
    topShare = readers.get(largest).topShare(key);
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
}
