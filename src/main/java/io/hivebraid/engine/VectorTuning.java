package io.hivebraid.engine;

import com.google.common.collect.Iterables;
import io.hivebraid.config.Settings;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.TopRowsOfScan;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.broadcast.BroadcastJoinOperator;
import io.hivebraid.runtime.operator.TopRowsDesc;
import io.hivebraid.runtime.operator.TopRowsOperator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;

/** Speeds up the vectorized operators of a rewritten plan. */
public final class VectorTuning {
  private VectorTuning() {}

  public static void apply(Dag dag, PhysicalPlan plan, Settings settings, UndoLog undoLog)
      throws SemanticException {
    for (BaseWork work : dag.works()) {
      undoLog.remember(work);
      ExpressionTuning expressions = new ExpressionTuning(settings);
      for (Operator<?> stock : Operators.of(work)) {
        if (plan.probesBroadcasts() && canReplace(stock, work)) {
          replace((VectorMapJoinCommonOperator) stock, undoLog);
        } else {
          expressions.apply(stock);
        }
      }
      plan.topRows().forEach(top -> keepTopRows(top, work, settings));
    }
  }

  /** A vector operator has the descriptor of the one that it replaces. */
  private static void keepTopRows(TopRowsOfScan top, BaseWork work, Settings settings) {
    List<Operator<?>> operators = Operators.of(work);
    Operator<?> sink =
        Iterables.find(operators, each -> each.getConf() == top.shuffle.desc(), null);
    if (!TopRowsDesc.covers(sink)) {
      return;
    }
    Operator<?> parent = Operators.parent(sink);
    Operator<?> keeper =
        new TopRowsOperator(
            sink.getCompilationOpContext(), new TopRowsDesc(sink, top.rows, settings.memory()));
    OperatorLinks.moveChildren(parent, keeper, Collections.singletonList(sink));
    OperatorLinks.link(parent, keeper);
    for (Operator<?> filter : operators) {
      if (top.filter != null && filter.getConf() == top.filter.getConf()) {
        OperatorLinks.cut(Operators.parent(filter), filter);
        OperatorLinks.moveChildren(filter, Operators.parent(filter));
      }
    }
  }

  /** Joins that share a table are replaced together or not at all. */
  private static boolean canReplace(Operator<?> join, BaseWork work) {
    return BroadcastJoinOperator.covers(join)
        && Operators.of(work).stream()
            .filter(other -> other instanceof MapJoinOperator)
            .filter(other -> !Collections.disjoint(sources(other), sources(join)))
            .allMatch(BroadcastJoinOperator::covers);
  }

  private static Collection<String> sources(Operator<?> join) {
    return ((MapJoinDesc) join.getConf()).getParentToInput().values();
  }

  private static void replace(VectorMapJoinCommonOperator stock, UndoLog undoLog)
      throws SemanticException {
    VectorMapJoinDesc desc = (VectorMapJoinDesc) stock.getVectorDesc();
    // With this, Hive puts no adaptor of its own around the table.
    undoLog.set(
        desc::getHashTableImplementationType,
        desc::setHashTableImplementationType,
        VectorMapJoinDesc.HashTableImplementationType.FAST);
    Operator<?> join;
    try {
      join = new BroadcastJoinOperator(stock);
    } catch (HiveException e) {
      throw new SemanticException(e);
    }
    undoLog.set(desc::getVectorOpClass, desc::setVectorOp, join.getClass());
    join.setParentOperators(new ArrayList<>(stock.getParentOperators()));
    join.setChildOperators(new ArrayList<>(stock.getChildOperators()));
    for (Operator<?> parent : join.getParentOperators()) {
      if (parent != null) {
        Collections.replaceAll(parent.getChildOperators(), stock, join);
      }
    }
    join.getChildOperators().forEach(child -> child.replaceParent(stock, join));
  }
}
