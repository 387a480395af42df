package io.hivebraid.compat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;

/** What the plans of only some releases have. A vendor's build may have any of it. */
public final class Features {
  private static final Member META_TABLE = Member.optional(Table.class, "getMetaTable", 0);
  private static final List<Member> TABLE_VERSION = versionOf(Table.class);
  private static final List<Member> SCAN_VERSION = versionOf(TableScanDesc.class);
  private static final Member IS_QUERY = Member.optional(FileSinkDesc.class, "getIsQuery", 0);
  private static final Member RESPECTS_NULLS =
      Member.optional(WindowFunctionDef.class, "respectNulls", 0);
  private static final Member PRUNING_PREDICATES =
      Member.optional(MapWork.class, "getEventSourcePredicateExprMap", 0);
  private static final Member AUTO_REDUCE_WITH_START =
      Member.optional(TezEdgeProperty.class, "setAutoReduce", 7);
  private static final Member AUTO_REDUCE =
      AUTO_REDUCE_WITH_START.exists()
          ? AUTO_REDUCE_WITH_START
          : Member.required(TezEdgeProperty.class, "setAutoReduce", 5);

  private static final Member HASH_VERSION =
      Member.optional(Operator.class, "getBucketingVersion", 0);
  private static final Member SET_HASH_VERSION =
      Member.optional(Operator.class, "setBucketingVersion", 1);
  private static final boolean BUFFERS_PARTITIONS =
      Member.type("ql.exec.vector.ptf.BufferedVectorizedRowBatch") != null;

  private Features() {}

  private static List<Member> versionOf(Class<?> owner) {
    return Stream.of(
            "getAsOfVersion", "getAsOfTimestamp", "getVersionIntervalFrom", "getSnapshotRef")
        .map(name -> Member.optional(owner, name, 0))
        .collect(Collectors.toList());
  }

  /** The name of the table's own table of metadata that a query reads, or null. */
  public static String metaTable(Table table) {
    return META_TABLE.get(table, null);
  }

  /** Equal for two uses of a table that ask for the same version of it. */
  public static List<Object> version(Table table) {
    return values(TABLE_VERSION, table);
  }

  /** Equal for two scans that ask for the same version of their table. */
  public static List<Object> version(TableScanDesc scan) {
    return values(SCAN_VERSION, scan);
  }

  private static List<Object> values(List<Member> getters, Object target) {
    return getters.stream()
        .map(getter -> getter.<Object>get(target, null))
        .collect(Collectors.toList());
  }

  /** Whether the sink writes a query's result. Without Hive's mark, only its directory tells. */
  public static boolean writesResult(FileSinkDesc sink) {
    Path path = sink.getDestPath();
    return IS_QUERY.get(
        sink,
        path != null
            && sink.getTable() == null
            && (path.getName().startsWith("-mr-") || path.toString().contains("/_resultscache_/")));
  }

  /**
   * Whether a vectorized window holds a partition back. Hive 3.1's has other evaluators, which know
   * only frames that end with the row's peers, and it holds just those.
   */
  public static boolean buffersWholePartitions() {
    return BUFFERS_PARTITIONS;
  }

  /** Hive 3.1 keeps the choice of a sink's hash function in the operator, not in its descriptor. */
  public static void copyHashVersion(Operator<?> from, Operator<?> to) {
    if (HASH_VERSION.exists()) {
      SET_HASH_VERSION.call(to, HASH_VERSION.<Object>call(from));
    }
  }

  /**
   * Whether a moving sum in row mode may be 0 over a frame of NULLs. Hive 4's windows fixed that.
   */
  public static boolean sumsNullsToZero() {
    return !BUFFERS_PARTITIONS;
  }

  /** False after IGNORE NULLS. */
  public static boolean respectsNulls(WindowFunctionDef function) {
    return RESPECTS_NULLS.get(function, true);
  }

  /** The conditions by which each vertex prunes the work's partitions. */
  public static Map<String, List<ExprNodeDesc>> pruningPredicates(MapWork work) {
    return PRUNING_PREDICATES.get(work, new HashMap<>());
  }

  /** Stops a scan from dropping the rows that one map join does not want. Returns the undo. */
  public static Runnable stopProbeDecoding(TableScanOperator scan, MapWork work) {
    Member getter = Member.optional(TableScanOperator.class, "getProbeDecodeContext", 0);
    if (!getter.exists()) {
      return () -> {};
    }
    Object ofScan = getter.call(scan);
    Object ofWork = Member.optional(MapWork.class, "getProbeDecodeContext", 0).call(work);
    BiConsumer<Object, Object> setter =
        (holder, value) ->
            Member.optional(holder.getClass(), "setProbeDecodeContext", 1).call(holder, value);
    Stream.of(scan, scan.getConf(), work).forEach(holder -> setter.accept(holder, null));
    return () -> {
      setter.accept(scan, ofScan);
      setter.accept(scan.getConf(), ofScan);
      setter.accept(work, ofWork);
    };
  }

  /** Lets Tez fit the reducers to their input. Hive 3.1 leaves it to Tez when they start. */
  public static void setAutoReduce(
      TezEdgeProperty edge,
      HiveConf conf,
      int fewest,
      int most,
      long bytesEach,
      float startsAt,
      float allStartAt) {
    Object[] arguments = {conf, true, fewest, most, bytesEach, startsAt, allStartAt};
    AUTO_REDUCE.call(edge, Arrays.copyOf(arguments, AUTO_REDUCE_WITH_START.exists() ? 7 : 5));
  }
}
