package io.hivebraid.cost.estimate;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.TopNKey;
import io.hivebraid.cost.rows.RowsEstimate;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Estimates the two places where Hive drops rows early because only the first few are wanted. */
final class TopN {
  private TopN() {}

  /** The operator forwards a row whose key is among the best that its task has seen so far. */
  static RowsEstimate filtered(RowsEstimate rows, TopNKey filter, double tasks) {
    double groups = distinct(rows, filter.partitionKeys());
    if (groups > Math.max(1, filter.mostPartitions())) {
      return rows;
    }
    double keys = distinct(rows, filter.keys()) / groups;
    double best = Math.min(1, filter.rows() / keys);
    double seen = Math.min(keys, rows.rows() / tasks / groups);
    double passing = filter.rows() * Math.log(Math.max(1, seen / filter.rows()));
    return rows.filter(best + tasks * groups * passing / rows.rows());
  }

  /** The sink keeps each task's best rows; for a window, those of each partition. */
  static RowsEstimate shuffled(RowsEstimate rows, ReduceSinkDesc desc, double tasks) {
    if (desc.getTopN() <= 0) {
      return rows;
    }
    double groups = desc.isPTFReduceSink() ? distinct(rows, Descs.partitionCols(desc)) : 1;
    return rows.filter(tasks * groups * desc.getTopN() / rows.rows());
  }

  private static double distinct(RowsEstimate rows, List<ExprNodeDesc> keys) {
    RowsEstimate keyed = Projections.select(rows, keys == null ? Collections.emptyList() : keys);
    return keyed.distinct(keyed.names());
  }
}
