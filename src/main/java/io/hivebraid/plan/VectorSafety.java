package io.hivebraid.plan;

import static io.hivebraid.plan.TypeFamily.BINARY;
import static io.hivebraid.plan.TypeFamily.BOOLEAN;
import static io.hivebraid.plan.TypeFamily.CHAR;
import static io.hivebraid.plan.TypeFamily.DATE;
import static io.hivebraid.plan.TypeFamily.DECIMAL;
import static io.hivebraid.plan.TypeFamily.DOUBLE;
import static io.hivebraid.plan.TypeFamily.FLOAT;
import static io.hivebraid.plan.TypeFamily.INTEGER;
import static io.hivebraid.plan.TypeFamily.OTHER;
import static io.hivebraid.plan.TypeFamily.STRING;
import static io.hivebraid.plan.TypeFamily.VARCHAR;
import static io.hivebraid.plan.TypeFamily.VOID;
import static io.hivebraid.plan.TypeFamily.all;
import static io.hivebraid.plan.TypeFamily.any;

import com.google.common.collect.Iterables;
import io.hivebraid.compat.Descs;
import io.hivebraid.compat.TopNKey;
import io.hivebraid.compat.VectorShim;
import io.hivebraid.runtime.expression.RowModeLength;
import io.hivebraid.runtime.operator.RowModeCall;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.AppMasterEventDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Knows what gives the same values in Hive's row mode and on its vectors. The two part on FLOAT
 * arithmetic, NaN, overflow and many casts, so only what is accepted here may run in another mode
 * than in stock Hive's plan, in either direction.
 */
public final class VectorSafety {
  private static final List<OperatorType> ONLY_FORWARD =
      Arrays.asList(OperatorType.FORWARD, OperatorType.MUX, OperatorType.DEMUX);

  private final SafeCalls calls;

  /** For input whose decimals are never held in longs, as after a shuffle. */
  public VectorSafety(HiveConf conf) {
    this(conf, false);
  }

  /** For a scan, whose decimals may be 64-bit ones, which have arithmetic of their own. */
  public static VectorSafety ofScans(HiveConf conf) {
    return new VectorSafety(conf, true);
  }

  private VectorSafety(HiveConf conf, boolean decimal64) {
    calls =
        new SafeCalls(
            conf.getBoolVar(HiveConf.ConfVars.HIVE_VECTORIZATION_USE_CHECKED_EXPRESSIONS),
            decimal64);
  }

  /** Whether the operator's two implementations are known to agree, its expressions included. */
  public boolean isSafe(Operator<?> operator) {
    return implementationsAgree(operator)
        && Operators.expressions(operator).stream()
            .allMatch(operator.getConf() instanceof FilterDesc ? this::isSafeFilter : this::isSafe);
  }

  public boolean isSafe(ExprNodeDesc expression) {
    return Expressions.nodes(expression).allMatch(node -> isSafeNode(node, false));
  }

  /** For a condition that only selects rows, and whose value goes nowhere. */
  public boolean isSafeFilter(ExprNodeDesc condition) {
    boolean joinsFilters =
        FunctionRegistry.isOpAnd(condition) || FunctionRegistry.isOpOr(condition);
    return isSafeNode(condition, true)
        && (condition.getChildren() == null
            || condition.getChildren().stream()
                .allMatch(joinsFilters ? this::isSafeFilter : this::isSafe));
  }

  /**
   * Whether the vector aggregator gives what the row evaluator gives, for arguments of these types.
   * Values that depend on the order of the rows in one mode already do not count.
   */
  public boolean isSafe(AggregationDesc call) {
    if (VectorShim.CURRENT.miscomputes(call)) {
      return false;
    }
    List<ExprNodeDesc> arguments = Descs.parameters(call);
    Mode mode = call.getMode();
    boolean merges = mode == Mode.PARTIAL2 || mode == Mode.FINAL;
    switch (SafeCalls.builtInName(call.getGenericUDAFEvaluator().getClass().getEnclosingClass())) {
      case "GenericUDAFCount":
      case "GenericUDAFMin":
      case "GenericUDAFMax":
        return arguments.size() <= 1 && !any(arguments, OTHER, VOID);
      case "GenericUDAFSum":
        // Vectors start from the first term and rows from 0.0. Only a merge loses the sign of -0.0.
        return all(arguments, INTEGER, DECIMAL)
            || all(arguments, FLOAT, DOUBLE) && mode != Mode.COMPLETE;
      case "GenericUDAFAverage":
      case "GenericUDAFVariance":
      case "GenericUDAFVarianceSample":
      case "GenericUDAFStd":
      case "GenericUDAFStdSample":
        return merges || all(arguments, INTEGER, DECIMAL, FLOAT, DOUBLE);
      case "GenericUDAFComputeBitVectorHLL":
        // An estimate for the statistics. It differs only if empty, or over bytes that are not
        // UTF-8.
        return !any(arguments, OTHER, VOID);
      case "GenericUDAFBloomFilter":
        return !merges && !any(arguments, OTHER, VOID);
      default:
        return false;
    }
  }

  /** Whether an aggregate gives the same in both modes, given the same keys and arguments. */
  boolean aggregatesAlike(GroupByDesc group) {
    return Descs.aggregators(group).stream().allMatch(this::isSafe)
        && !(group.isGroupingSetsPresent() && VectorShim.CURRENT.losesGroupingSets());
  }

  private boolean implementationsAgree(Operator<?> operator) {
    OperatorDesc desc = operator.getConf();
    if (desc instanceof GroupByDesc) {
      GroupByDesc group = (GroupByDesc) desc;
      return areKeys(Descs.keys(group)) && aggregatesAlike(group);
    } else if (operator instanceof MapJoinOperator) {
      MapJoinDesc join = (MapJoinDesc) desc;
      return areKeys(join.getKeys().get((byte) join.getPosBigTable()))
          && !losesNullKeys(join)
          && !rescalesKeys(operator);
    } else if (TopNKey.is(operator)) {
      // On vectors it reads a computed partition key without computing it.
      return areKeys(Operators.expressions(operator))
          && new TopNKey(operator)
              .partitionKeys().stream().allMatch(ExprNodeColumnDesc.class::isInstance);
    } else if (desc instanceof ReduceSinkDesc) {
      // Row mode hashes a BINARY with the stale bytes of its buffer.
      List<ExprNodeDesc> hashed = Descs.partitionCols((ReduceSinkDesc) desc);
      return hashed == null || areKeys(hashed) && !any(hashed, BINARY);
    } else if (desc instanceof FilterDesc) {
      return TypeFamily.of(((FilterDesc) desc).getPredicate()) == BOOLEAN;
    } else if (desc instanceof TableScanDesc) {
      return readersAgree((TableScanDesc) desc);
    }
    return desc instanceof SelectDesc
        || desc instanceof LimitDesc
        || desc instanceof FileSinkDesc
        || desc instanceof AppMasterEventDesc
        || ONLY_FORWARD.contains(operator.getType());
  }

  /**
   * On vectors, Hive's anti join on one string drops the rows whose key is NULL, in most batches.
   */
  static boolean losesNullKeys(MapJoinDesc join) {
    List<ExprNodeDesc> keys = join.getKeys().get((byte) join.getPosBigTable());
    return keys.size() == 1
        && any(keys, STRING, VARCHAR, CHAR, BINARY)
        && Arrays.stream(join.getConds()).anyMatch(link -> link.getType() == JoinDesc.ANTI_JOIN);
  }

  /**
   * Where Hive widens a decimal key without a cast, a map join takes the column to have the wider
   * type. On vectors it then shifts the point of a 64-bit decimal, in a row with several matches.
   */
  static boolean rescalesKeys(Operator<?> mapJoin) {
    MapJoinDesc join = (MapJoinDesc) mapJoin.getConf();
    Operator<?> large = Iterables.get(mapJoin.getParentOperators(), join.getPosBigTable(), null);
    return large != null
        && large.getSchema() != null
        && join.getExprs().get((byte) join.getPosBigTable()).stream()
            .filter(value -> value instanceof ExprNodeColumnDesc && TypeFamily.of(value) == DECIMAL)
            .anyMatch(
                value -> {
                  ColumnInfo given = large.getSchema().getColumnInfo(value.getExprString());
                  return given != null && !given.getType().equals(value.getTypeInfo());
                });
  }

  /** The two modes treat 0.0, -0.0 and NaN differently when they hash and compare keys. */
  private static boolean areKeys(List<ExprNodeDesc> keys) {
    return !any(keys, FLOAT, DOUBLE, OTHER);
  }

  /**
   * ORC's rows come from its vectors, while other formats have a reader for each mode. Partition
   * values are filled in apart: on vectors a decimal loses its scale, and text takes the JVM's
   * character set.
   */
  private static boolean readersAgree(TableScanDesc scan) {
    Table table = scan.getTableMetadata();
    List<String> read = scan.getReferencedColumns();
    return table == null
        || table.getInputFormatClass() == OrcInputFormat.class
            && table.getPartCols().stream()
                .filter(column -> read == null || read.contains(column.getName()))
                .map(column -> TypeInfoUtils.getTypeInfoFromTypeString(column.getType()))
                .allMatch(type -> TypeFamily.of(type).isOneOf(BOOLEAN, INTEGER, DATE));
  }

  private boolean isSafeNode(ExprNodeDesc node, boolean isFilter) {
    if (VectorShim.CURRENT.miscomputes(node, isFilter)) {
      return false;
    } else if (node instanceof ExprNodeGenericFuncDesc) {
      return Expressions.calls(node, RowModeCall.class)
          || Expressions.calls(node, RowModeLength.class)
          || calls.accepts((ExprNodeGenericFuncDesc) node);
    }
    return node instanceof ExprNodeColumnDesc
        || node instanceof ExprNodeConstantDesc && TypeFamily.of(node) != OTHER;
  }
}
