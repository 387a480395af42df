package io.hivebraid.engine;

import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.runtime.broadcast.BroadcastJoinOperator;
import io.hivebraid.runtime.operator.TopRowsDesc;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContextRegion;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/**
 * What Hive's Vectorizer makes of Hive's own plan. It is run first and then taken back, so that the
 * planner reads row operators, and knows without guessing which of them stock Hive vectorizes.
 */
public final class StockVectorization {
  private final List<Task<?>> rootTasks;
  private final Modes modes;
  private final Map<BaseWork, List<Operator<?>>> rowOperators = new IdentityHashMap<>();

  /** For each work that was vectorized, what brings that state back. */
  private final Map<BaseWork, UndoLog> vectorStates = new IdentityHashMap<>();

  /** A vector operator keeps the descriptor of the one that it replaces. */
  private final Map<OperatorDesc, Operator<?>> vectorOperators = new IdentityHashMap<>();

  public StockVectorization(HiveConf conf, List<Task<?>> rootTasks) throws SemanticException {
    this.rootTasks = rootTasks;
    List<Operator<?>> vectorized = new ArrayList<>();
    UndoLog rowState = new UndoLog();
    try {
      for (BaseWork work : works()) {
        rowOperators.put(work, Operators.of(work));
        rowState.remember(work);
      }
      Vectorization.run(conf, rootTasks);
      rowOperators.forEach(
          (work, operators) -> {
            if (work.getVectorMode()) {
              vectorized.addAll(operators);
              Operators.of(work).forEach(each -> vectorOperators.put(each.getConf(), each));
              vectorStates.computeIfAbsent(work, key -> new UndoLog()).remember(work);
            }
          });
    } finally {
      rowState.undo();
    }
    modes = new Modes(conf, vectorized);
    // Hive's other vectorized sinks are native ones, which compute their keys on vectors.
    vectorized.stream()
        .filter(
            operator -> vectorOperators.get(operator.getConf()) instanceof VectorReduceSinkOperator)
        .forEach(modes::unpacksBatches);
    vectorized.stream()
        .filter(operator -> BroadcastJoinOperator.covers(vectorOperators.get(operator.getConf())))
        .forEach(modes::markProbeable);
    vectorized.stream()
        .filter(operator -> TopRowsDesc.covers(vectorOperators.get(operator.getConf())))
        .forEach(modes::markPlainSink);
  }

  public Modes modes() {
    return modes;
  }

  /** The works that the Vectorizer would look at, as the query's tasks now stand. */
  List<BaseWork> works() {
    List<BaseWork> works = new ArrayList<>();
    Utilities.getTezTasks(rootTasks).forEach(task -> works.addAll(task.getWork().getAllWork()));
    Utilities.getMRTasks(rootTasks).forEach(job -> works.add(job.getWork().getMapWork()));
    works.removeIf(work -> !(work instanceof MapWork || work instanceof ReduceWork));
    return works;
  }

  boolean wasVectorized(BaseWork work) {
    return vectorStates.containsKey(work);
  }

  /** Whether a work of Hive's still has just the operators that it had. */
  boolean isUnchanged(BaseWork work) {
    return Operators.of(work).equals(rowOperators.get(work));
  }

  /** Gives an unchanged work the operators that the Vectorizer made for it, if it made any. */
  void restore(BaseWork work) {
    if (wasVectorized(work)) {
      vectorStates.get(work).undo();
    }
  }

  /** Whether an operator's children get a column as 64-bit decimals, which compute otherwise. */
  boolean isDecimal64(Operator<?> operator, String column) {
    Operator<?> vector = vectorOperators.get(operator.getConf());
    if (!(vector instanceof VectorizationOperator)) {
      return false;
    }
    VectorizationContext columns =
        vector instanceof VectorizationContextRegion
            ? ((VectorizationContextRegion) vector).getOutputVectorizationContext()
            : ((VectorizationOperator) vector).getInputVectorizationContext();
    Integer position = columns.getProjectionColumnMap().get(column);
    try {
      return position != null
          && columns.getDataTypePhysicalVariation(position) == DataTypePhysicalVariation.DECIMAL_64;
    } catch (HiveException noVariations) {
      return false;
    }
  }
}
