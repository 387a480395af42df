package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.TopNKey;
import io.hivebraid.config.Settings;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.Ordering;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.LeadersDesc;
import io.hivebraid.runtime.step.RankLimit;
import java.util.List;
import org.apache.commons.collections.CollectionUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** For an ORDER BY with a LIMIT after a step, has each cell output only its leading rows. */
final class KeepTopRows implements Transform {
  private final PlanningContext context;

  KeepTopRows(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return context.settings.isOn(Settings.CELL_TOP_N) ? plan.withSteps(KeepTopRows::limit) : plan;
  }

  private static Step limit(Step step) {
    Operator<?> last = step.operation().lastReplaced();
    Operator<?> next =
        last == null || step.operation() instanceof MultiwayJoin ? null : Operators.onlyChild(last);
    // Hive marks a LIMIT of a few rows by a filter, and a larger one in its sink.
    TopNKey filter = null;
    while ((next instanceof SelectOperator || TopNKey.is(next))
        && Operators.expressions(next).stream().allMatch(Expressions::isRepeatable)) {
      filter = TopNKey.is(next) ? new TopNKey(next) : filter;
      next = Operators.onlyChild(next);
    }
    if (!(next instanceof ReduceSinkOperator)) {
      return step;
    }
    ReduceSinkDesc sink = ((ReduceSinkOperator) next).getConf();
    boolean filtersForSink =
        filter != null
            && filter.partitionKeys().isEmpty()
            && filter.order().equals(sink.getOrder());
    return CollectionUtils.isEmpty(Descs.partitionCols(sink)) && !sink.isPTFReduceSink()
        ? limit(step, (ReduceSinkOperator) next, filtersForSink ? filter.rows() : sink.getTopN())
        : step;
  }

  private static Step limit(Step step, ReduceSinkOperator sink, int rows) {
    List<ExprNodeDesc> keys = Descs.keyCols(sink.getConf());
    Schema output = step.operation().output();
    int[] columns = new int[keys.size()];
    for (int key = 0; key < columns.length; key++) {
      ExprNodeDesc value =
          Lineage.trace(keys.get(key), Operators.parent(sink), step.operation().lastReplaced());
      boolean isOrdered =
          value != null
              && Codec.isPlain(value.getTypeInfo())
              && !Expressions.hasFloatingPoint(value.getTypeInfo());
      columns[key] = isOrdered ? Expressions.indexOf(output.columns(), value) : -1;
    }
    RankLimit limit = new RankLimit(new int[0], columns, rows);
    return limit.allowsLeaders() && columns.length > 0 && !ArrayUtils.contains(columns, -1)
        ? step.with(
            new LeadersDesc(
                output.types(), Ordering.of(sink.getConf(), columns).toSortOrder(), limit))
        : step;
  }
}
