package io.hivebraid.plan;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.AppMasterEventOperator;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewForwardOperator;
import org.apache.hadoop.hive.ql.exec.LateralViewJoinOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.ScriptOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TopNKeyOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/** Reads the step of a stage, and declines the stages that cannot run on cells. */
final class Steps {
  static final String FLOATING_KEY =
      "a key is FLOAT or DOUBLE, whose 0.0 and -0.0 Hive compares as equal but hashes apart";

  private static final List<Class<?>> UNDERSTOOD =
      Arrays.asList(
          FilterOperator.class,
          SelectOperator.class,
          ForwardOperator.class,
          GroupByOperator.class,
          PTFOperator.class,
          MapJoinOperator.class,
          TopNKeyOperator.class,
          LateralViewForwardOperator.class,
          LateralViewJoinOperator.class,
          UDTFOperator.class,
          ReduceSinkOperator.class,
          FileSinkOperator.class,
          AppMasterEventOperator.class);

  private static final Set<GroupByDesc.Mode> PARTIAL_MODES =
      EnumSet.of(GroupByDesc.Mode.HASH, GroupByDesc.Mode.PARTIAL1, GroupByDesc.Mode.PARTIAL2);

  private Steps() {}

  static Step read(Stage stage) throws Unsupported {
    Unsupported.when(stage.inputs().isEmpty(), "it has no shuffled input");
    for (Shuffle input : stage.inputs()) {
      Unsupported.when(
          !input.isLocal()
              && (input.desc().getPartitionCols() == null
                  || input.desc().getPartitionCols().isEmpty()),
          "it has no key");
    }
    Step step = readRoot(stage);
    for (Shuffle input : stage.inputs()) {
      checkKeys(step, input);
    }
    for (Operator<?> operator : stage.operators()) {
      if (operator != stage.root() || step instanceof SortStep) {
        checkFollower(operator);
      }
    }
    return step;
  }

  private static Step readRoot(Stage stage) throws Unsupported {
    Operator<?> root = stage.root();
    if (root instanceof CommonJoinOperator) {
      return new JoinStep(stage);
    }
    return root instanceof GroupByOperator ? new AggregateStep(stage) : new SortStep(stage);
  }

  private static void checkKeys(Step step, Shuffle input) throws Unsupported {
    List<ExprNodeDesc> keys = step.keys(input);
    Unsupported.when(keys.isEmpty(), "it has no key");
    Unsupported.when(
        !Expressions.types(keys).equals(step.keyTypes()),
        "its inputs have keys of different types");
    for (ExprNodeDesc key : keys) {
      Unsupported.when(Expressions.hasFloatingPoint(key.getTypeInfo()), FLOATING_KEY);
      Unsupported.when(isRandom(key, input.tap()), "a key is not deterministic");
    }
    Unsupported.when(
        !Operators.expressions(input.sink()).stream().allMatch(Expressions::isRepeatable),
        "its shuffle computes a value that is not deterministic");
  }

  private static boolean isRandom(ExprNodeDesc key, Operator<?> tap) {
    ExprNodeDesc value = key;
    for (Operator<?> at = tap; at != null && value != null; at = Lineage.above(at)) {
      if (!Expressions.isRepeatable(value)) {
        return true;
      }
      value = Lineage.through(value, at);
    }
    return false;
  }

  private static void checkSink(FileSinkDesc sink) throws Unsupported {
    Table table = sink.getTable();
    Unsupported.when(
        sink.isMultiFileSpray()
            || table != null && (table.getNumBuckets() > 0 || !table.getSortCols().isEmpty())
            || sink.getDpSortState() != null
                && sink.getDpSortState() != FileSinkDesc.DPSortState.NONE
            || sink.getWriteType() == AcidUtils.Operation.UPDATE
            || sink.getWriteType() == AcidUtils.Operation.DELETE,
        "the table that it writes relies on its buckets or its order");
  }

  private static void checkFollower(Operator<?> operator) throws Unsupported {
    Unsupported.when(
        operator instanceof ScriptOperator, "a TRANSFORM script may rely on its order");
    Unsupported.when(operator instanceof LimitOperator, "a LIMIT takes its first rows");
    Unsupported.when(
        !UNDERSTOOD.contains(operator.getClass()),
        "it runs an operator that Braid does not know, " + operator.getName());
    Unsupported.when(
        operator instanceof PTFOperator && !((PTFOperator) operator).getConf().forWindowing(),
        "it runs a table function other than windowing");
    Unsupported.when(
        Operators.expressions(operator).stream().anyMatch(Expressions::dependsOnOrder),
        "a stateful function relies on its order");
    if (operator instanceof FileSinkOperator) {
      checkSink(((FileSinkOperator) operator).getConf());
    } else if (operator instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      Unsupported.when(
          group.getKeys().isEmpty() && !PARTIAL_MODES.contains(group.getMode()),
          "a later aggregate relies on one task seeing all rows");
    } else if (operator instanceof MapJoinOperator) {
      MapJoinDesc join = ((MapJoinOperator) operator).getConf();
      Unsupported.when(
          join.isBucketMapJoin() || join.isDynamicPartitionHashJoin(),
          "a later join relies on Hive's own partitioning");
    }
  }
}
