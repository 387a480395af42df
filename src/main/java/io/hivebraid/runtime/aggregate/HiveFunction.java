package io.hivebraid.runtime.aggregate;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.RowView;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.step.Sorter;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Any aggregate function, run by Hive's own evaluator. There is no telling how much memory one of
 * its buffers takes, so the arguments are held as columns, which can be counted and spilled, and
 * are evaluated one group at a time.
 *
 * <p>Where Hive planned two phases, both run, with the partial result stored in between as a
 * shuffle would store it: a user's function may work in no other way. Arguments that fill the
 * memory are then reduced to partial results, instead of being spilled.
 */
@SuppressWarnings("deprecation") // Hive's evaluators take and return the deprecated buffer type.
final class HiveFunction implements Accumulator.Factory {
  private final int[] columns;
  private final Workspace workspace;
  private final Phase first;
  private final Phase second;

  HiveFunction(Call call, Schema input, Workspace workspace, Configuration conf)
      throws HiveException {
    this.workspace = workspace;
    columns = call.columns(input);
    RowView view = new RowView(input.project(columns));
    List<ExprNodeEvaluator<?>> evaluators = new ArrayList<>();
    List<ObjectInspector> inspectors = new ArrayList<>();
    for (ExprNodeDesc argument : Descs.parameters(call.function)) {
      ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(argument, conf);
      inspectors.add(evaluator.initialize(view.inspector()));
      evaluators.add(evaluator);
    }
    Arguments arguments =
        (rows, row, values) -> {
          Object fields = view.get(rows, row);
          for (int i = 0; i < values.length; i++) {
            values[i] = evaluators.get(i).evaluate(fields);
          }
        };
    first =
        new Phase(call.function, inspectors, arguments, call.merge == null ? call.result : null);
    second = call.merge == null ? null : merging(call, first.type);
  }

  private static Phase merging(Call call, TypeInfo partial) throws HiveException {
    Codec codec = Codec.of(partial);
    return new Phase(
        call.merge,
        Collections.singletonList(Codec.inspector(partial)),
        (rows, row, values) -> values[0] = codec.toObject(rows.column(0), row),
        call.result);
  }

  @Override
  public Accumulator create() {
    return new Deferred();
  }

  private interface Arguments {
    void read(Chunk rows, int row, Object[] values) throws HiveException;
  }

  private static final class Phase {
    private final GenericUDAFEvaluator evaluator;
    private final Arguments arguments;
    private final Object[] values;
    private final ObjectInspector output;
    private final TypeInfo type;
    private final Codec codec;
    private final boolean hasDecimalField;

    Phase(AggregationDesc call, List<ObjectInspector> inputs, Arguments reader, TypeInfo declared)
        throws HiveException {
      evaluator = call.getGenericUDAFEvaluator();
      arguments = reader;
      values = new Object[inputs.size()];
      if (MapredContext.get() != null) {
        evaluator.configure(MapredContext.get());
      }
      output = evaluator.init(call.getMode(), inputs.toArray(new ObjectInspector[0]));
      type = declared == null ? TypeInfoUtils.getTypeInfoFromObjectInspector(output) : declared;
      codec = Codec.of(type);
      hasDecimalField =
          type instanceof StructTypeInfo
              && Descs.fieldTypes((StructTypeInfo) type).stream()
                  .anyMatch(DecimalTypeInfo.class::isInstance);
    }

    void finish(GenericUDAFEvaluator.AggregationBuffer buffer, Column out) throws HiveException {
      Object result = evaluator.evaluate(buffer);
      if (hasDecimalField) {
        // The copy has NULL for a sum that has outgrown its type, on which serializing would fail.
        ObjectInspectorCopyOption java = ObjectInspectorCopyOption.JAVA;
        codec.addObject(
            ObjectInspectorUtils.copyToStandardObject(result, output, java),
            ObjectInspectorUtils.getStandardObjectInspector(output, java),
            out);
      } else {
        codec.addObject(result, output, out);
      }
    }
  }

  /** Turns rows that are sorted by group into a row for each group: its result and its number. */
  private static final class Evaluation implements Rows.Cursor {
    private final Phase phase;
    private final Rows.Cursor sorted;
    private Chunk rows;
    private int row;

    Evaluation(Phase phase, Rows.Cursor sorted) throws HiveException {
      this.phase = phase;
      this.sorted = sorted;
      rows = sorted.next();
    }

    @Override
    public Chunk next() throws HiveException {
      Column results = phase.codec.newColumn(0);
      LongColumn groups = new LongColumn(0);
      while (rows != null && groups.size() < Chunk.ROWS && results.bytes() < Chunk.BYTES) {
        int group = GroupedRows.group(rows, row);
        GenericUDAFEvaluator.AggregationBuffer buffer = phase.evaluator.getNewAggregationBuffer();
        do {
          phase.arguments.read(rows, row, phase.values);
          phase.evaluator.aggregate(buffer, phase.values);
          if (++row == rows.size()) {
            rows = sorted.next();
            row = 0;
          }
        } while (rows != null && GroupedRows.group(rows, row) == group);
        phase.finish(buffer, results);
        groups.add(group);
      }
      return groups.size() == 0 ? null : new Chunk(new Column[] {results, groups}, groups.size());
    }
  }

  private final class Deferred implements Accumulator {
    private Sorter arguments = GroupedRows.sorter(workspace, columns.length);
    private Sorter partials;
    private Rows.Cursor results;
    private int groups;

    @Override
    public void add(Chunk rows, int[] groupOf, int groupCount) throws HiveException {
      groups = groupCount;
      if (second != null && arguments.isFull()) {
        reduceToPartials();
      }
      arguments.accept(GroupedRows.of(rows.project(columns), groupOf));
    }

    private void reduceToPartials() throws HiveException {
      partials = partials == null ? GroupedRows.sorter(workspace, 1) : partials;
      new Evaluation(first, arguments.sorted()).drainTo(partials);
      arguments = GroupedRows.sorter(workspace, columns.length);
    }

    @Override
    public Column results(int from, int count) throws HiveException {
      if (from == 0 && partials != null) {
        reduceToPartials();
        results = new Evaluation(second, partials.sorted());
      } else if (from == 0) {
        results = new Evaluation(first, arguments.sorted());
        results = second == null ? results : new Evaluation(second, results);
      }
      return GroupedRows.nextResults(results, from, groups);
    }

    @Override
    public long bytes() {
      return 0;
    }
  }
}
