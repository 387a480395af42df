package io.hivebraid.engine;

import io.hivebraid.compat.Descs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** Changes to Hive's plan, each of which can be taken back if a later one fails. */
public final class UndoLog {
  private final Deque<Runnable> undo = new ArrayDeque<>();

  /** Sets a property. */
  public <T> void set(Supplier<T> getter, Consumer<T> setter, T value) {
    remember(getter, setter);
    setter.accept(value);
  }

  /** Notes a property that something else is about to change. */
  public <T> void remember(Supplier<T> getter, Consumer<T> setter) {
    T before = getter.get();
    undo.push(() -> setter.accept(before));
  }

  /** Notes the entries of a map that is about to be changed in place. */
  public <K, V> void remember(Map<K, V> map) {
    Map<K, V> before = new LinkedHashMap<>(map);
    undo.push(
        () -> {
          map.clear();
          map.putAll(before);
        });
  }

  /** Notes how a work's operators are linked, and what the Vectorizer would change. */
  public void remember(BaseWork work) {
    Set<Operator<?>> operators = new LinkedHashSet<>(work.getAllOperators());
    for (Operator<?> operator : work.getAllOperators()) {
      // A map join's hash tables are among its parents, and among no work's operators.
      if (operator instanceof MapJoinOperator) {
        operator.getParentOperators().stream().filter(Objects::nonNull).forEach(operators::add);
      }
    }
    if (work.getDummyOps() != null) {
      operators.addAll(work.getDummyOps());
    }
    operators.forEach(this::rememberLinks);
    remember(work::getVectorMode, work::setVectorMode);
    remember(work::getVectorizedRowBatchCtx, work::setVectorizedRowBatchCtx);
    if (work instanceof ReduceWork) {
      remember(((ReduceWork) work)::getReducer, ((ReduceWork) work)::setReducer);
    } else if (work instanceof MapWork) {
      MapWork scan = (MapWork) work;
      remember(scan::getUseVectorizedInputFileFormat, scan::setUseVectorizedInputFileFormat);
      for (PartitionDesc files : Descs.pathToPartition(scan).values()) {
        remember(files::getVectorPartitionDesc, files::setVectorPartitionDesc);
      }
    }
  }

  private void rememberLinks(Operator<?> operator) {
    remember(() -> copy(operator.getChildOperators()), operator::setChildOperators);
    remember(() -> copy(operator.getParentOperators()), operator::setParentOperators);
    if (operator.getConf() instanceof TableScanDesc) {
      TableScanDesc scan = (TableScanDesc) operator.getConf();
      remember(scan::isVectorized, scan::setVectorized);
    }
  }

  private static List<Operator<?>> copy(List<Operator<?>> operators) {
    return operators == null ? null : new ArrayList<>(operators);
  }

  /** Notes how to take back a change that has been made. */
  void onUndo(Runnable action) {
    undo.push(action);
  }

  /** Notes the changes of another log, which may take them back earlier. */
  void include(UndoLog other) {
    undo.push(other::undo);
  }

  /** Takes back every change, the latest first. */
  public void undo() {
    while (!undo.isEmpty()) {
      undo.pop().run();
    }
  }
}
