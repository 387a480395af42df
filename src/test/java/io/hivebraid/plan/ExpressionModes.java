package io.hivebraid.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Lists;
import io.hivebraid.compat.VectorShim;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorFilterDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Text;

/**
 * Evaluates expressions row by row and on vectors, as Hive's operators do.
 *
 * @param decimal64 whether narrow decimal columns arrive as longs
 */
record ExpressionModes(HiveConf conf, boolean decimal64) {
  private static final int BATCH_ROWS = 500;
  private static final int SMALL_BATCHES = 24;

  /** How the modes differ on the columns of one SELECT, or on a boolean one as a filter. */
  Optional<String> difference(ExprNodeDesc... select) {
    return difference(List.of(select), true);
  }

  Optional<String> differenceAsFilter(ExprNodeDesc condition) {
    return difference(List.of(condition), false);
  }

  private Optional<String> difference(List<ExprNodeDesc> expressions, boolean asValues) {
    try {
      if (asValues) {
        compare(expressions, false);
      }
      if (expressions.get(0).getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo)) {
        compare(expressions.subList(0, 1), true);
      }
      return Optional.empty();
    } catch (HiveException | RuntimeException | AssertionError e) {
      List<String> texts =
          expressions.stream()
              .map(value -> value.getExprString() + " as " + value.getTypeString())
              .toList();
      return Optional.of(texts + (decimal64 ? " on DECIMAL_64: " : ": ") + e);
    }
  }

  private void compare(List<ExprNodeDesc> expressions, boolean filter) throws HiveException {
    Map<String, TypeInfo> columns = Expressions.columns(expressions);
    columns.putIfAbsent("boolean_a", TypeInfoFactory.booleanTypeInfo);
    Batches batches = new Batches(columns, conf, decimal64);
    VectorSelectDesc vectors = vectorize(expressions, filter, batches.context());
    for (VectorExpression vector : vectors.getSelectExpressions()) {
      VectorShim.CURRENT.initialize(vector, conf);
    }
    List<ExprNodeEvaluator<?>> evaluators = new ArrayList<>();
    List<PrimitiveObjectInspector> inspectors = new ArrayList<>();
    for (ExprNodeDesc expression : expressions) {
      ExprNodeEvaluator<?> evaluator =
          ExprNodeEvaluatorFactory.get(Expressions.copy(expression), conf);
      inspectors.add((PrimitiveObjectInspector) evaluator.initialize(batches.rowInspector()));
      evaluators.add(evaluator);
    }
    Random random = new Random(1);
    for (List<List<Object>> rows : inputs(expressions, columns, random)) {
      boolean sparse = random.nextBoolean();
      VectorizedRowBatch batch = batches.fill(rows, sparse, true);
      for (VectorExpression vector : vectors.getSelectExpressions()) {
        vector.evaluate(batch);
      }
      List<Integer> kept = new ArrayList<>();
      for (int i = 0; i < batch.size; i++) {
        kept.add(batch.selectedInUse ? batch.selected[i] : i);
      }
      for (int row = 0; row < rows.size(); row++) {
        int position = Batches.position(row, sparse);
        for (int i = 0; i < evaluators.size(); i++) {
          Object expected = held(evaluators.get(i).evaluate(rows.get(row)), inspectors.get(i));
          Object actual;
          if (filter) {
            expected = Long.valueOf(1).equals(expected) ? 1 : 0;
            actual = Collections.frequency(kept, position);
          } else {
            ColumnVector vector = batch.cols[vectors.getProjectedOutputColumns()[i]];
            if (!decimal64 && vector instanceof Decimal64ColumnVector) {
              throw new AssertionError("makes a DECIMAL_64, which the next operator must not meet");
            }
            actual = kept.contains(position) ? held(vector, position) : "lost";
          }
          if (!Objects.equals(expected, actual)) {
            throw new AssertionError(
                "%s gives %s in rows and %s on vectors%s"
                    .formatted(rows.get(row), expected, actual, filter ? ", as a filter" : ""));
          }
        }
      }
    }
  }

  private VectorSelectDesc vectorize(
      List<ExprNodeDesc> expressions, boolean filter, VectorizationContext context)
      throws HiveException {
    List<ExprNodeDesc> copies = expressions.stream().map(Expressions::copy).toList();
    CompilationOpContext operators = new CompilationOpContext();
    VectorSelectDesc vectors = new VectorSelectDesc();
    if (filter) {
      VectorFilterDesc test = new VectorFilterDesc();
      Vectorizer.vectorizeFilterOperator(
          OperatorFactory.get(operators, new FilterDesc(copies.get(0), false)), context, test);
      vectors.setSelectExpressions(new VectorExpression[] {test.getPredicateExpression()});
    } else {
      List<String> names = copies.stream().map(ExprNodeDesc::getExprString).toList();
      Vectorizer.vectorizeSelectOperator(
          OperatorFactory.get(operators, new SelectDesc(copies, names)), context, vectors);
    }
    return vectors;
  }

  /** Every pair of values, then small batches in which columns repeat or have no NULL. */
  private static List<List<List<Object>>> inputs(
      List<ExprNodeDesc> expressions, Map<String, TypeInfo> columns, Random random) {
    List<List<Object>> domains = columns.values().stream().map(Extremes::of).toList();
    List<List<Object>> pairs = new ArrayList<>();
    int second = Expressions.columns(expressions).size() > 1 ? domains.get(1).size() : 1;
    for (int i = 0; i < domains.get(0).size() * second; i++) {
      List<Object> row = draw(domains, random);
      row.set(0, domains.get(0).get(i / second));
      if (second > 1) {
        row.set(1, domains.get(1).get(i % second));
      }
      pairs.add(row);
    }
    List<List<List<Object>>> inputs = new ArrayList<>(Lists.partition(pairs, BATCH_ROWS));
    for (int i = 0; i < SMALL_BATCHES; i++) {
      List<List<Object>> narrowed = domains.stream().map(all -> narrow(all, random)).toList();
      inputs.add(Stream.generate(() -> draw(narrowed, random)).limit(5).toList());
    }
    return inputs;
  }

  private static List<Object> narrow(List<Object> domain, Random random) {
    int one = 1 + random.nextInt(domain.size() - 1);
    return switch (random.nextInt(6)) {
      case 0 -> domain.subList(0, 1);
      case 1, 2 -> domain.subList(one, one + 1);
      case 3 -> Arrays.asList(null, domain.get(one));
      default -> domain.subList(1, domain.size());
    };
  }

  private static List<Object> draw(List<List<Object>> domains, Random random) {
    List<Object> row = new ArrayList<>();
    domains.forEach(domain -> row.add(domain.get(random.nextInt(domain.size()))));
    return row;
  }

  /** The row's value, in the form in which a vector must hold it. */
  private static Object held(Object result, PrimitiveObjectInspector inspector) {
    Object value = result == null ? null : inspector.getPrimitiveJavaObject(result);
    if (value == null) {
      return null;
    }
    return switch (inspector.getPrimitiveCategory()) {
      case BOOLEAN -> (Boolean) value ? 1L : 0L;
      case BYTE, SHORT, INT, LONG -> ((Number) value).longValue();
      case FLOAT, DOUBLE -> ((Number) value).doubleValue();
      case DATE -> (long) ((Date) value).toEpochDay();
      case TIMESTAMP -> ((Timestamp) value).toSqlTimestamp();
      case STRING -> bytes((Text) inspector.getPrimitiveWritableObject(result));
      case VARCHAR -> bytes(new Text(value.toString()));
      case CHAR -> bytes(new Text(((HiveChar) value).getStrippedValue()));
      case BINARY -> new String((byte[]) value, ISO_8859_1);
      default -> value;
    };
  }

  /** Not narrowed to the type: an INT that overflowed in its long would reach an outer call so. */
  private static Object held(ColumnVector vector, int position) {
    int at = vector.isRepeating ? 0 : position;
    if (!vector.noNulls && vector.isNull[at]) {
      return null;
    } else if (vector instanceof Decimal64ColumnVector decimals) {
      return HiveDecimal.create(BigDecimal.valueOf(decimals.vector[at], decimals.scale));
    } else if (vector instanceof LongColumnVector longs) {
      return longs.vector[at];
    } else if (vector instanceof DoubleColumnVector doubles) {
      return doubles.vector[at];
    } else if (vector instanceof DecimalColumnVector decimals) {
      return decimals.vector[at].getHiveDecimal();
    } else if (vector instanceof BytesColumnVector texts) {
      return new String(texts.vector[at], texts.start[at], texts.length[at], ISO_8859_1);
    }
    return ((TimestampColumnVector) vector).asScratchTimestamp(at);
  }

  private static String bytes(Text text) {
    return new String(text.getBytes(), 0, text.getLength(), ISO_8859_1);
  }
}
