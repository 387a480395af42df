package io.hivebraid.cost.sample;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.RowView;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicListDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFInFile;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The values that are wanted of an operator's rows, and the conditions that those have to meet. */
final class Request {
  /** A function may make a large value of a small one. */
  private static final long LARGEST_RUN = 1 << 20;

  /** Rewrites an expression on other rows; gives null if it cannot. */
  interface Rewrite {
    ExprNodeDesc apply(ExprNodeDesc value) throws Declined;
  }

  final List<ExprNodeDesc> values;
  private final List<ExprNodeDesc> conditions;

  /** Unless null, all rows whose first values are one of these keys are wanted, and no others. */
  final KeyTable sought;

  Request(List<ExprNodeDesc> values, KeyTable sought) {
    this(values, Collections.emptyList(), sought);
  }

  private Request(List<ExprNodeDesc> values, List<ExprNodeDesc> conditions, KeyTable sought) {
    this.values = values;
    this.conditions = conditions;
    this.sought = sought;
  }

  /** The same on other rows, without the conditions that cannot be tested there. */
  Request rewritten(Rewrite rewrite) throws Declined {
    List<ExprNodeDesc> newValues = new ArrayList<>();
    for (ExprNodeDesc value : values) {
      newValues.add(rewrite.apply(value));
    }
    Declined.when(newValues.contains(null), "a key is not known before the query runs");
    // Hive may label a column with a wider type than it has, and the two are encoded differently.
    Declined.when(
        !Expressions.types(newValues).equals(Expressions.types(values)), "a key changes its type");
    List<ExprNodeDesc> newConditions = new ArrayList<>();
    for (ExprNodeDesc condition : conditions) {
      newConditions.add(rewrite.apply(condition));
    }
    newConditions.removeIf(Objects::isNull);
    return new Request(newValues, newConditions, sought);
  }

  Request where(ExprNodeDesc predicate) {
    List<ExprNodeDesc> all = new ArrayList<>(conditions);
    all.addAll(ExprNodeDescUtils.split(predicate));
    return new Request(values, all, sought);
  }

  /** The part that can be evaluated here, on some columns. */
  Request on(Predicate<String> available) throws Declined {
    return rewritten(
        value ->
            isHarmless(value)
                    && Expressions.columns(Collections.singleton(value)).keySet().stream()
                        .allMatch(available)
                ? Expressions.copy(value)
                : null);
  }

  /** A user's function must not run in the server, nor one that reads its files. */
  private static boolean isHarmless(ExprNodeDesc value) {
    return Expressions.nodes(value)
        .allMatch(
            node ->
                Expressions.isPureNode(node)
                    && !Expressions.calls(node, GenericUDFInFile.class)
                    && !(node instanceof ExprNodeDynamicValueDesc
                        || node instanceof ExprNodeDynamicListDesc));
  }

  /** The columns that it reads. */
  Schema columns() {
    List<ExprNodeDesc> all = new ArrayList<>(values);
    all.addAll(conditions);
    Map<String, TypeInfo> columns = Expressions.columns(all);
    return new Schema(new ArrayList<>(columns.keySet()), new ArrayList<>(columns.values()));
  }

  /** Answers it on rows that have at least its {@link #columns}. */
  Sample.Change answer(Schema schema) throws HiveException {

    Evaluation tests = new Evaluation(conditions, schema);
    Evaluation wanted = new Evaluation(values, schema);
    return run -> {
      // Keys first, since they leave few of many rows.
      Chunk rows = sought == null ? run : soughtRows(run, wanted.apply(run));
      Chunk passed = tests.apply(rows);
      return wanted.apply(keep(rows, row -> isTrue(passed, row)));
    };
  }

  private Chunk soughtRows(Chunk run, Chunk evaluated) {
    int[] found = sought.find(evaluated, Sample.first(sought.keys().width()));
    return keep(run, row -> row < found.length && found[row] != KeyTable.ABSENT);
  }

  private static boolean isTrue(Chunk results, int row) {
    return row < results.size()
        && IntStream.range(0, results.width())
            .allMatch(i -> ((LongColumn) results.column(i)).get(row) != 0);
  }

  private static Chunk keep(Chunk rows, IntPredicate test) {
    int[] kept = IntStream.range(0, rows.size()).filter(test).toArray();
    return rows.keep(kept, kept.length);
  }

  /** Some expressions, in Hive's evaluators. It leaves out the last rows if they grow too large. */
  private static final class Evaluation {
    private final int[] plain;
    private final RowView view;
    private final Codec[] codecs;
    private final List<ExprNodeEvaluator<?>> evaluators = new ArrayList<>();
    private final List<ObjectInspector> inspectors = new ArrayList<>();

    Evaluation(List<ExprNodeDesc> values, Schema schema) throws HiveException {
      plain = values.stream().mapToInt(v -> Expressions.indexOf(schema.columns(), v)).toArray();
      view = new RowView(schema);
      codecs = Codec.of(Expressions.types(values));
      for (ExprNodeDesc value : values) {
        ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(value);
        inspectors.add(evaluator.initialize(view.inspector()));
        evaluators.add(evaluator);
      }
    }

    Chunk apply(Chunk rows) throws HiveException {
      if (!ArrayUtils.contains(plain, -1)) {
        return rows.project(plain);
      }
      Column[] columns = new Column[codecs.length];
      Arrays.setAll(columns, i -> codecs[i].newColumn(rows.size()));
      int count = 0;
      for (long bytes = 0; count < rows.size() && bytes < LARGEST_RUN; count++) {
        Object row = view.get(rows, count);
        for (int i = 0; i < columns.length; i++) {
          codecs[i].addObject(evaluators.get(i).evaluate(row), inspectors.get(i), columns[i]);
          bytes += columns[i].bytes(count);
        }
      }
      return new Chunk(columns, count);
    }
  }
}
