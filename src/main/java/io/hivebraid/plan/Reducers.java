package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.HiveVars;
import io.hivebraid.compat.TopNKey;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.conf.Constants;
import org.apache.hadoop.hive.ql.exec.AppMasterEventOperator;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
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
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/**
 * Reads what a stage does with its shuffled rows, and declines the stages that cannot run on cells.
 */
final class Reducers {
  static final String FLOATING_KEY =
      "a key is FLOAT or DOUBLE, whose 0.0 and -0.0 Hive compares as equal but hashes apart";

  static final String NO_KEY = "it has no key to partition its rows by";

  private static final List<Class<?>> UNDERSTOOD =
      Arrays.asList(
          FilterOperator.class,
          SelectOperator.class,
          ForwardOperator.class,
          GroupByOperator.class,
          PTFOperator.class,
          MapJoinOperator.class,
          LateralViewForwardOperator.class,
          LateralViewJoinOperator.class,
          UDTFOperator.class,
          ReduceSinkOperator.class,
          FileSinkOperator.class,
          AppMasterEventOperator.class);

  private static final Set<GroupByDesc.Mode> PARTIAL_MODES =
      EnumSet.of(GroupByDesc.Mode.HASH, GroupByDesc.Mode.PARTIAL1, GroupByDesc.Mode.PARTIAL2);

  private Reducers() {}

  static Reducer read(Stage stage) throws Declined {
    Declined.when(stage.inputs().isEmpty(), "it has no shuffled input");
    for (Shuffle input : stage.inputs()) {
      Declined.when(
          input.hasFields()
              && (Descs.partitionCols(input.desc()) == null
                  || Descs.partitionCols(input.desc()).isEmpty()),
          NO_KEY);
    }
    Reducer reducer = readRoot(stage);
    for (Shuffle input : stage.inputs()) {
      checkKeys(reducer, input);
    }
    for (Operator<?> operator : stage.operators()) {
      if (operator != stage.root() || reducer instanceof SortReducer) {
        checkFollower(operator);
        // On vectors it takes each batch for one group, and only a sort hands on such batches.
        Declined.when(
            !(reducer instanceof SortReducer)
                && operator instanceof GroupByOperator
                && ((GroupByOperator) operator).getConf().getMode()
                    == GroupByDesc.Mode.MERGEPARTIAL,
            "a later aggregate relies on Hive's shuffle to tell its groups apart");
      }
      if (Operators.writesSortedPartitions(operator)) {
        checkPartitions(reducer, (FileSinkOperator) operator);
      }
    }
    return reducer;
  }

  private static Reducer readRoot(Stage stage) throws Declined {
    Operator<?> root = stage.root();
    if (root instanceof CommonJoinOperator) {
      return new JoinReducer(stage);
    }
    return root instanceof GroupByOperator ? new AggregateReducer(stage) : new SortReducer(stage);
  }

  private static void checkKeys(Reducer reducer, Shuffle input) throws Declined {
    List<ExprNodeDesc> keys = reducer.keys(input);
    Declined.when(keys.isEmpty(), NO_KEY);
    Declined.when(
        !Expressions.types(keys).equals(reducer.keyTypes()),
        "its inputs have keys of different types",
        "CAST the keys to one type");
    for (ExprNodeDesc key : keys) {
      Declined.when(
          Expressions.hasFloatingPoint(key.getTypeInfo()), FLOATING_KEY, "CAST the key to DECIMAL");
      Declined.when(isRandom(key, input.source()), "a key is not deterministic");
    }
    List<ExprNodeDesc> sent = Operators.expressions(input.sink());
    if (input.hasFields()
        && reducer
            instanceof
            AggregateReducer) { // Its keys were checked above, and any others are not computed.
      sent.removeAll(Descs.partitionCols(input.desc()));
    }
    Declined.when(
        !sent.stream().allMatch(Expressions::isRepeatable),
        "its shuffle computes a value that is not deterministic");
  }

  private static boolean isRandom(ExprNodeDesc key, Operator<?> source) {
    ExprNodeDesc value = key;
    for (Operator<?> at = source; at != null && value != null; at = Lineage.above(at)) {
      if (!Expressions.isRepeatable(value)) {
        return true;
      }
      value = Lineage.through(value, at);
    }
    return false;
  }

  private static void checkSink(FileSinkDesc sink) throws Declined {
    Table table = sink.getTable();
    Declined.when(
        sink.getWriteType() == AcidUtils.Operation.UPDATE
            || sink.getWriteType() == AcidUtils.Operation.DELETE,
        "it updates or deletes rows, which have to be written in order");
    Declined.when(
        sink.isMultiFileSpray()
            || sink.getDpSortState() == FileSinkDesc.DPSortState.PARTITION_BUCKET_SORTED
            || table != null
                && (table.getNumBuckets() > 0
                    || !table.getSortCols().isEmpty()
                    || table.getProperty(Constants.MATERIALIZED_VIEW_SORT_COLUMNS) != null),
        "the table that it writes is bucketed or sorted, and Hive's shuffle does that");
  }

  /** The sink closes a partition's file at the next partition, so each must be within one cell. */
  private static void checkPartitions(Reducer reducer, FileSinkOperator sink) throws Declined {
    FileSinkDesc desc = sink.getConf();
    Operator<?> parent = Operators.parent(sink);
    Declined.when(
        desc.getDynPartCtx() == null
            || parent == null
            || desc.getTable() != null && desc.getTable().isNonNative(),
        "a storage handler relies on its order");
    List<ColumnInfo> columns = Descs.columns(parent.getSchema());
    Set<Integer> keys = new HashSet<>();
    for (ColumnInfo column :
        columns.subList(columns.size() - desc.getDynPartCtx().getNumDPCols(), columns.size())) {
      keys.addAll(
          reducer.keysEqualTo(
              Expressions.column(column.getInternalName(), column.getType()), parent));
    }
    Map.Entry<String, String> remedy = HiveVars.unsortedPartitions();
    Declined.when(
        keys.size() < reducer.keyTypes().size(),
        remedy.getKey()
            + " has Hive write its partitions one after another, from rows that are shuffled on other columns too",
        "SET " + remedy + ";");
  }

  private static void checkFollower(Operator<?> operator) throws Declined {
    Declined.when(operator instanceof ScriptOperator, "a TRANSFORM script may rely on its order");
    Declined.when(operator instanceof LimitOperator, "a LIMIT takes its first rows");
    Declined.when(
        !UNDERSTOOD.contains(operator.getClass()) && !TopNKey.is(operator),
        "it runs an operator that Braid does not know, " + operator.getName());
    Declined.when(
        operator instanceof PTFOperator && !((PTFOperator) operator).getConf().forWindowing(),
        "it runs a table function other than windowing");
    Declined.when(
        Operators.expressions(operator).stream().anyMatch(Expressions::dependsOnOrder),
        "a stateful function relies on its order");
    if (operator instanceof FileSinkOperator) {
      checkSink(((FileSinkOperator) operator).getConf());
    } else if (operator instanceof GroupByOperator) {
      GroupByDesc group = ((GroupByOperator) operator).getConf();
      Declined.when(
          Descs.keys(group).isEmpty() && !PARTIAL_MODES.contains(group.getMode()),
          "a later aggregate relies on one task seeing all rows");
    } else if (operator instanceof MapJoinOperator) {
      MapJoinDesc join = ((MapJoinOperator) operator).getConf();
      Declined.when(
          join.isBucketMapJoin() || join.isDynamicPartitionHashJoin(),
          "a later join relies on Hive's own partitioning");
    }
  }
}
