package io.hivebraid.cost.estimate;

import io.hivebraid.compat.Descs;
import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.cost.stats.Types;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/** Estimates GROUP BY, both the partial one in each task and the final one. */
final class Aggregates {
  /** The groups at which Hive's hash aggregate flushes, by default. */
  private static final double HASH_TABLE_GROUPS = 1e6;

  /** A partial result, such as the sum and count of an average, is seldom larger. */
  private static final double WIDEST_RESULT = 24;

  private Aggregates() {}

  static RowsEstimate output(
      GroupByOperator operator, RowsEstimate input, double tasks, double mostGuessed) {
    GroupByDesc desc = operator.getConf();
    List<String> names = Descs.outputNames(desc);
    RowsEstimate keyed = Projections.select(input, Descs.keys(desc)).withGuessesAtMost(mostGuessed);
    if (desc.isGroupingSetsPresent()) {
      int sets = desc.getListGroupingSets().size();
      keyed =
          keyed
              .repeat(sets)
              .with(String.valueOf(desc.getGroupingSetPosition()), ColumnEstimate.of(sets, 0, 8));
    }
    int keys = Descs.keys(desc).size() - (desc.pruneGroupingSetId() ? 1 : 0);
    RowsEstimate groups = keyed.aggregate(keyed.names());
    RowsEstimate rows = groups.project(keyed.names().subList(0, keys));
    rows = rows.renameInOrder(names.subList(0, keys));
    for (String name : names.subList(keys, names.size())) {
      ColumnInfo column = operator.getSchema().getColumnInfo(name);
      double width = column == null ? 8 : Math.min(WIDEST_RESULT, Types.width(column.getType()));
      rows = rows.with(name, ColumnEstimate.guess(groups.rows(), width));
    }
    if (desc.getMode() != GroupByDesc.Mode.HASH) {
      return rows;
    }
    double partials = tasks * partialsPerTask(keyed.rows() / tasks, groups.rows(), tasks);
    return rows.repeat(Math.max(1, Math.min(keyed.rows(), partials) / groups.rows()));
  }

  /** Takes rows to arrive in random order, since nothing tells whether a table is clustered. */
  private static double partialsPerTask(double rows, double groups, double tasks) {
    double seen = ColumnEstimate.survivors(groups, rows * tasks, 1 / tasks);
    if (seen <= HASH_TABLE_GROUPS) {
      return seen;
    }
    double rowsPerFlush = -groups * Math.log1p(-HASH_TABLE_GROUPS / groups);
    return Math.max(seen, rows * HASH_TABLE_GROUPS / rowsPerFlush);
  }
}
