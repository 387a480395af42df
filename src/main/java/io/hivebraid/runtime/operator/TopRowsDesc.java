package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.step.SortOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkCommonOperator;
import org.apache.hadoop.hive.ql.plan.AbstractOperatorDesc;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of a {@link TopRowsOperator}. */
@Explain(
    displayName = "Top Rows Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class TopRowsDesc extends AbstractOperatorDesc {
  private static final long serialVersionUID = 1L;

  /** Where in a batch the sink finds its keys, and then its values. */
  final int[] columns;

  final ArrayList<TypeInfo> types = new ArrayList<>();
  final SortOrder order;
  final long memory;
  private final int rows;

  /** For a sink that {@link #covers} accepts, with the setting for Braid's memory. */
  public TopRowsDesc(Operator<?> sink, int rows, long memory) {
    VectorReduceSinkInfo info = info(sink);
    int[] keys = info.getReduceSinkKeyColumnMap();
    columns = ArrayUtils.addAll(keys, info.getReduceSinkValueColumnMap());
    Collections.addAll(types, types(info));
    ReduceSinkDesc shuffle = (ReduceSinkDesc) sink.getConf();
    order =
        new SortOrder(
            IntStream.range(0, keys.length).toArray(), shuffle.getOrder(), shuffle.getNullOrder());
    this.rows = rows;
    this.memory = memory;
  }

  /** Whether an operator is a vectorized sink that only serializes columns of plain types. */
  public static boolean covers(Operator<?> operator) {
    if (!(operator instanceof VectorReduceSinkCommonOperator)) {
      return false;
    }
    VectorReduceSinkInfo info = info(operator);
    return ArrayUtils.isNotEmpty(info.getReduceSinkKeyColumnMap())
        && ArrayUtils.isEmpty(info.getReduceSinkKeyExpressions())
        && ArrayUtils.isEmpty(info.getReduceSinkValueExpressions())
        && ArrayUtils.isEmpty(info.getReduceSinkBucketColumnMap())
        && ArrayUtils.isEmpty(info.getReduceSinkPartitionColumnMap())
        && Arrays.stream(types(info)).allMatch(Codec::isPlain);
  }

  private static VectorReduceSinkInfo info(Operator<?> sink) {
    return ((VectorReduceSinkDesc) ((VectorReduceSinkCommonOperator) sink).getVectorDesc())
        .getVectorReduceSinkInfo();
  }

  private static TypeInfo[] types(VectorReduceSinkInfo sink) {
    return ArrayUtils.addAll(sink.getReduceSinkKeyTypeInfos(), sink.getReduceSinkValueTypeInfos());
  }

  @Explain(
      displayName = "top rows kept",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public int getRows() {
    return rows;
  }
}
