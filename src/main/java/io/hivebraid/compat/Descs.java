package io.hivebraid.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.QueryPlan;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.SplitSample;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The members of Hive's plan that every release has under one name, but with other types: Hive 3
 * says ArrayList where Hive 4 says List. Compiled calls would link with only one of them.
 */
public final class Descs {
  private static final Member PARAMETERS =
      Member.required(AggregationDesc.class, "getParameters", 0);
  private static final Member EXPLAIN_ROOT_TASKS =
      Member.required(ExplainWork.class, "getRootTasks", 0);
  private static final Member AGGREGATORS = Member.required(GroupByDesc.class, "getAggregators", 0);
  private static final Member KEYS = Member.required(GroupByDesc.class, "getKeys", 0);
  private static final Member GROUP_OUTPUT_NAMES =
      Member.required(GroupByDesc.class, "getOutputColumnNames", 0);
  private static final Member VIEW_OUTPUT_NAMES =
      Member.required(LateralViewJoinDesc.class, "getOutputInternalColNames", 0);
  private static final Member ALIAS_TO_PARTITION =
      Member.required(MapWork.class, "getAliasToPartnInfo", 0);
  private static final Member ALIAS_TO_WORK = Member.required(MapWork.class, "getAliasToWork", 0);
  private static final Member SPLIT_SAMPLES =
      Member.required(MapWork.class, "getNameToSplitSample", 0);
  private static final Member PATH_TO_ALIASES =
      Member.required(MapWork.class, "getPathToAliases", 0);
  private static final Member PATH_TO_PARTITION =
      Member.required(MapWork.class, "getPathToPartitionInfo", 0);
  private static final Member PLAN_ROOT_TASKS = Member.required(QueryPlan.class, "getRootTasks", 0);
  private static final Member KEY_COLS = Member.required(ReduceSinkDesc.class, "getKeyCols", 0);
  private static final Member KEY_NAMES =
      Member.required(ReduceSinkDesc.class, "getOutputKeyColumnNames", 0);
  private static final Member VALUE_NAMES =
      Member.required(ReduceSinkDesc.class, "getOutputValueColumnNames", 0);
  private static final Member PARTITION_COLS =
      Member.required(ReduceSinkDesc.class, "getPartitionCols", 0);
  private static final Member VALUE_COLS = Member.required(ReduceSinkDesc.class, "getValueCols", 0);
  private static final Member COLUMNS = Member.required(RowSchema.class, "getSignature", 0);
  private static final Member FIELD_TYPES =
      Member.required(StructTypeInfo.class, "getAllStructFieldTypeInfos", 0);

  private static final Member SET_KEYS = Member.required(GroupByDesc.class, "setKeys", 1);
  private static final Member SET_PARAMETERS =
      Member.required(AggregationDesc.class, "setParameters", 1);
  private static final Member SET_SPLIT_SAMPLES =
      Member.required(MapWork.class, "setNameToSplitSample", 1);
  private static final Member SET_COLUMNS = Member.required(RowSchema.class, "setSignature", 1);
  private static final Member SERDE =
      Member.required(TableDesc.class, "getSerDe|getDeserializer", 0);

  private Descs() {}

  public static List<ExprNodeDesc> parameters(AggregationDesc call) {
    return PARAMETERS.call(call);
  }

  public static List<Task<?>> rootTasks(ExplainWork explain) {
    return EXPLAIN_ROOT_TASKS.call(explain);
  }

  public static List<AggregationDesc> aggregators(GroupByDesc group) {
    return AGGREGATORS.call(group);
  }

  public static List<ExprNodeDesc> keys(GroupByDesc group) {
    return KEYS.call(group);
  }

  public static List<String> outputNames(GroupByDesc group) {
    return GROUP_OUTPUT_NAMES.call(group);
  }

  public static List<String> outputNames(LateralViewJoinDesc view) {
    return VIEW_OUTPUT_NAMES.call(view);
  }

  public static Map<String, PartitionDesc> aliasToPartition(MapWork work) {
    return ALIAS_TO_PARTITION.call(work);
  }

  public static Map<String, Operator<?>> aliasToWork(MapWork work) {
    return ALIAS_TO_WORK.call(work);
  }

  public static Map<String, SplitSample> splitSamples(MapWork work) {
    return SPLIT_SAMPLES.call(work);
  }

  public static Map<Path, List<String>> pathToAliases(MapWork work) {
    return PATH_TO_ALIASES.call(work);
  }

  public static Map<Path, PartitionDesc> pathToPartition(MapWork work) {
    return PATH_TO_PARTITION.call(work);
  }

  public static List<Task<?>> rootTasks(QueryPlan plan) {
    return PLAN_ROOT_TASKS.call(plan);
  }

  public static List<ExprNodeDesc> keyCols(ReduceSinkDesc sink) {
    return KEY_COLS.call(sink);
  }

  public static List<String> keyNames(ReduceSinkDesc sink) {
    return KEY_NAMES.call(sink);
  }

  public static List<String> valueNames(ReduceSinkDesc sink) {
    return VALUE_NAMES.call(sink);
  }

  public static List<ExprNodeDesc> partitionCols(ReduceSinkDesc sink) {
    return PARTITION_COLS.call(sink);
  }

  public static List<ExprNodeDesc> valueCols(ReduceSinkDesc sink) {
    return VALUE_COLS.call(sink);
  }

  public static List<ColumnInfo> columns(RowSchema schema) {
    return COLUMNS.call(schema);
  }

  public static List<TypeInfo> fieldTypes(StructTypeInfo struct) {
    return FIELD_TYPES.call(struct);
  }

  public static void setKeys(GroupByDesc group, List<ExprNodeDesc> keys) {
    SET_KEYS.call(group, new ArrayList<>(keys));
  }

  public static void setParameters(AggregationDesc call, List<ExprNodeDesc> parameters) {
    SET_PARAMETERS.call(call, new ArrayList<>(parameters));
  }

  public static void shareSplitSamples(MapWork from, MapWork to) {
    SET_SPLIT_SAMPLES.call(to, splitSamples(from));
  }

  public static AggregationDesc aggregation(
      String name,
      GenericUDAFEvaluator evaluator,
      List<ExprNodeDesc> parameters,
      boolean isDistinct,
      GenericUDAFEvaluator.Mode mode) {
    AggregationDesc call = new AggregationDesc();
    call.setGenericUDAFName(name);
    call.setGenericUDAFEvaluator(evaluator);
    setParameters(call, parameters);
    call.setDistinct(isDistinct);
    call.setMode(mode);
    return call;
  }

  public static RowSchema rowSchema(List<ColumnInfo> columns) {
    RowSchema schema = new RowSchema();
    SET_COLUMNS.call(schema, new ArrayList<>(columns));
    return schema;
  }

  /** A new SerDe, set up for the table. */
  public static AbstractSerDe serDe(TableDesc table) {
    return SERDE.call(table);
  }
}
