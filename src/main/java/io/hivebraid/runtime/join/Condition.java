package io.hivebraid.runtime.join;

import io.hivebraid.compat.VectorShim;
import io.hivebraid.runtime.codec.BatchView;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.RowView;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.VirtualColumn;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * A predicate on pairs of rows. Hive evaluates it, unless it only compares columns. Part of the
 * plan.
 */
public final class Condition implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A condition at work in one task. */
  interface Test {
    /** Writes the numbers of the pairs that pass, in order, and returns how many there are. */
    int apply(Selection[] columns, int pairs, int[] passed) throws HiveException;
  }

  private final ExprNodeDesc predicate;
  private final Schema schema;

  /** The predicate's conjuncts, or null unless all are comparisons. */
  private final ArrayList<Comparison> comparisons;

  private VectorExpression filter;
  private VectorizedRowBatchCtx layout;

  /** A condition on rows with the given columns. */
  public Condition(ExprNodeDesc predicate, Schema schema) {
    this.predicate = predicate;
    this.schema = schema;
    ArrayList<Comparison> conjuncts = new ArrayList<>();
    ExprNodeDescUtils.split(predicate).forEach(each -> conjuncts.add(Comparison.of(each, schema)));
    comparisons = conjuncts.contains(null) ? null : conjuncts;
  }

  /** Has the condition evaluated a batch at a time, if Hive can do that. */
  public void vectorize(HiveConf conf) {
    if (comparisons != null || !schema.types().stream().allMatch(Codec::isPlain)) {
      return;
    }
    List<DataTypePhysicalVariation> plain =
        Collections.nCopies(schema.size(), DataTypePhysicalVariation.NONE);
    VectorizationContext context =
        new VectorizationContext(
            "condition", schema.names(), schema.types(), new ArrayList<>(plain), conf);
    try {
      filter =
          context.getVectorExpression(predicate.clone(), VectorExpressionDescriptor.Mode.FILTER);
    } catch (HiveException rowByRowOnly) {
      return;
    }
    layout =
        new VectorizedRowBatchCtx(
            schema.names().toArray(new String[0]),
            schema.types().toArray(new TypeInfo[0]),
            plain.toArray(new DataTypePhysicalVariation[0]),
            null,
            0,
            0,
            new VirtualColumn[0],
            context.getScratchColumnTypeNames(),
            context.getScratchDataTypePhysicalVariations());
  }

  Test open(Configuration conf) throws HiveException {
    if (comparisons != null) {
      return openComparisons();
    }
    return filter == null ? openRowTest(conf) : openBatchTest(conf);
  }

  private Test openComparisons() {
    List<Comparison.Selector> selectors = new ArrayList<>();
    comparisons.forEach(comparison -> selectors.add(comparison.open(schema)));
    return (columns, pairs, passed) -> {
      int count = pairs;
      for (int row = 0; row < count; row++) {
        passed[row] = row;
      }
      for (Comparison.Selector selector : selectors) {
        count = selector.keep(columns, passed, count);
      }
      return count;
    };
  }

  private Test openBatchTest(Configuration conf) throws HiveException {
    VectorShim.CURRENT.initialize(filter, conf);
    BatchView view = new BatchView(schema, layout, IntStream.range(0, schema.size()).toArray());
    return (columns, pairs, passed) -> {
      VectorizedRowBatch batch = view.get(Selection.copy(columns, pairs), 0);
      filter.evaluate(batch);
      for (int i = 0; i < batch.size; i++) {
        passed[i] = batch.selectedInUse ? batch.selected[i] : i;
      }
      return batch.size;
    };
  }

  private Test openRowTest(Configuration conf) throws HiveException {
    RowView view = new RowView(schema);
    ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(predicate, conf);
    PrimitiveObjectInspector result =
        (PrimitiveObjectInspector) evaluator.initialize(view.inspector());
    return (columns, pairs, passed) -> {
      Chunk rows = Selection.copy(columns, pairs);
      int count = 0;
      for (int row = 0; row < rows.size(); row++) {
        Object value = evaluator.evaluate(view.get(rows, row));
        if (value != null && Boolean.TRUE.equals(result.getPrimitiveJavaObject(value))) {
          passed[count++] = row;
        }
      }
      return count;
    };
  }

  @Override
  public String toString() {
    return predicate.getExprString();
  }
}
