package io.hivebraid.engine;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.broadcast.BroadcastJoins;
import io.hivebraid.runtime.codec.DecimalsInLongs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorSelectOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;

/**
 * Speeds up the vectorized operators of a rewritten plan, which give the same batches as before.
 */
public final class VectorTuning {
  private VectorTuning() {}

  public static void apply(Dag dag, PhysicalPlan plan, Settings settings, UndoLog undoLog)
      throws SemanticException {
    for (BaseWork work : dag.works()) {
      undoLog.remember(work);
      for (Operator<?> stock : Operators.of(work)) {
        // All joins or none, since two of them may share one table.
        if (plan.probesBroadcasts() && BroadcastJoins.covers(stock)) {
          replace(stock, undoLog);
        } else if (settings.isOn(Settings.CELL_DECIMAL) && stock instanceof VectorSelectOperator) {
          // An undo drops the vector operator as a whole.
          VectorExpression[] values = ((VectorSelectOperator) stock).getVExpressions();
          Arrays.setAll(values, i -> DecimalsInLongs.of(values[i]));
        }
      }
    }
  }

  private static void replace(Operator<?> stock, UndoLog undoLog) throws SemanticException {
    VectorMapJoinDesc desc = (VectorMapJoinDesc) ((VectorizationOperator) stock).getVectorDesc();
    // With this, the join probes its container's table itself, and not through an adaptor.
    undoLog.set(
        desc::getHashTableImplementationType,
        desc::setHashTableImplementationType,
        VectorMapJoinDesc.HashTableImplementationType.FAST);
    Operator<?> join;
    try {
      join = BroadcastJoins.replacement(stock);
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
