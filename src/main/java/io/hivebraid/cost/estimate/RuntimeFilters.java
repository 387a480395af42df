package io.hivebraid.cost.estimate;

import io.hivebraid.compat.Descs;
import io.hivebraid.cost.rows.RowsEstimate;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.SideEdge;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.RuntimeValuesInfo;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.DynamicPruningEventDesc;

/** Finds the keys behind Tez's semijoin filters and dynamic partition pruning. */
final class RuntimeFilters {
  private final Plan plan;
  private final Function<Operator<?>, RowsEstimate> outputs;

  RuntimeFilters(Plan plan, Function<Operator<?>, RowsEstimate> outputs) {
    this.plan = plan;
    this.outputs = outputs;
  }

  /** The rows of the partitions that dynamic pruning leaves to a scan. */
  RowsEstimate pruned(Operator<?> scan, RowsEstimate all) {
    RowsEstimate rows = all;
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.kind() == SideEdge.Kind.PRUNING && edge.target() == scan) {
        String column = ((DynamicPruningEventDesc) edge.source().getConf()).getTargetColumnName();
        RowsEstimate keys = outputs.apply(edge.source());
        if (rows.has(column) && keys.names().size() == 1) {
          rows = rows.semiJoin(keys, Collections.singletonList(column), keys.names());
        }
      }
    }
    return rows;
  }

  /** The keys put into the Bloom filter that has this id; null if they cannot be found. */
  RowsEstimate bloomKeys(String id) {
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.kind() == SideEdge.Kind.SEMIJOIN && carries(edge, id)) {
        Operator<?> builder = edge.from().inputs().get(0).source();
        if (Operators.isPartialAggregate(builder)) {
          List<AggregationDesc> calls = Descs.aggregators(((GroupByOperator) builder).getConf());
          return Projections.select(
              outputs.apply(Operators.parent(builder)),
              Descs.parameters(calls.get(calls.size() - 1)).subList(0, 1));
        }
      }
    }
    return null;
  }

  private static boolean carries(SideEdge edge, String id) {
    RuntimeValuesInfo values =
        edge.to().work().getInputSourceToRuntimeValuesInfo().get(edge.from().vertex());
    return values != null
        && values.getDynamicValueIDs().contains(id)
        && !edge.from().inputs().isEmpty();
  }
}
