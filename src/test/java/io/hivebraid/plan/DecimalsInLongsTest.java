package io.hivebraid.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.expression.DecimalsInLongs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMinus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMultiply;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.LongWritable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Against Hive's own expression, on batches whose results fit in a long and on ones that do not.
 */
@ExtendWith(Sessions.class)
class DecimalsInLongsTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"12,2,12,2", "18,0,18,0", "18,9,10,1", "15,7,15,7", "18,18,3,0", "11,4,9,9"})
  void eachValueIsHives(int precision, int scale, int otherPrecision, int otherScale)
      throws HiveException {
    DecimalTypeInfo one = TypeInfoFactory.getDecimalTypeInfo(precision, scale);
    DecimalTypeInfo other = TypeInfoFactory.getDecimalTypeInfo(otherPrecision, otherScale);
    ExprNodeDesc a = Expressions.column("a", one);
    ExprNodeDesc b = Expressions.column("b", other);
    ExprNodeDesc product = call(new GenericUDFOPMultiply(), a, b);
    ExprNodeDesc square = call(new GenericUDFOPMultiply(), a, a);
    assertThat(compare(product, one, other)).isTrue();
    compare(call(new GenericUDFOPMinus(), product, a), one, other);
    compare(call(new GenericUDFOPPlus(), square, product), one, other);
    compare(
        call(new GenericUDFOPMultiply(), product, call(new GenericUDFOPPlus(), b, b)), one, other);
    compare(
        call(
            new GenericUDFOPMultiply(),
            call(new GenericUDFOPMinus(), a, a),
            call(new GenericUDFOPPlus(), a, a)),
        one,
        other);
    for (String text : List.of("1", "-0.075", "999999999999999999", "1234567890123456789.5")) {
      HiveDecimal number = HiveDecimal.create(text);
      ExprNodeDesc constant =
          new ExprNodeConstantDesc(
              TypeInfoFactory.getDecimalTypeInfo(number.precision(), number.scale()), number);
      assertThat(compare(call(new GenericUDFOPMinus(), constant, product), one, other)).isTrue();
      compare(call(new GenericUDFOPMinus(), product, constant), one, other);
      compare(call(new GenericUDFOPMultiply(), constant, product), one, other);
    }
    ExprNodeDesc whole = Expressions.column("n", TypeInfoFactory.longTypeInfo);
    assertThat(compare(call(new GenericUDFOPMultiply(), whole, a), one, other)).isTrue();
  }

  private static ExprNodeDesc call(GenericUDF function, ExprNodeDesc... arguments)
      throws HiveException {
    return ExprNodeGenericFuncDesc.newInstance(function, new ArrayList<>(List.of(arguments)));
  }

  /** Whether the expression was taken over, on objects at least. */
  private boolean compare(ExprNodeDesc value, DecimalTypeInfo one, DecimalTypeInfo other)
      throws HiveException {
    compare(value, one, other, true);
    return compare(value, one, other, false);
  }

  private boolean compare(
      ExprNodeDesc value, DecimalTypeInfo one, DecimalTypeInfo other, boolean decimal64)
      throws HiveException {
    Map<String, TypeInfo> types = Map.of("a", one, "b", other, "n", TypeInfoFactory.longTypeInfo);
    Batches batches = new Batches(new TreeMap<>(types), new HiveConf(), decimal64);
    VectorExpression stock = batches.context().getVectorExpression(Expressions.copy(value));
    VectorExpression own = DecimalsInLongs.of(stock);
    for (int round = 0; own != stock && round < 300; round++) {
      if (round == 150) {
        ((DecimalsInLongs) own).skipObjects();
      }
      int digits = 1 + random.nextInt(18);
      List<List<Object>> rows =
          Stream.generate(() -> Arrays.asList(number(one, digits), number(other, digits), whole()))
              .limit(1 + random.nextInt(6))
              .toList();
      boolean sparse = random.nextBoolean();
      List<Object> actual = values(own, batches.fill(rows, sparse, true));
      assertThat(actual)
          .as("%s of %s", value.getExprString(), rows)
          .isEqualTo(values(stock, batches.fill(rows, sparse, true)));
    }
    return own != stock;
  }

  private Object whole() {
    return random.nextInt(6) == 0
        ? null
        : new LongWritable(random.nextLong() >> random.nextInt(64));
  }

  private Object number(DecimalTypeInfo type, int digits) {
    long most = HiveDecimalWritable.getDecimal64AbsMax(Math.min(digits, type.precision()));
    long value = random.nextInt(5) == 0 ? most : random.nextLong(most + 1);
    return random.nextInt(6) == 0
        ? null
        : new HiveDecimalWritable(
            HiveDecimal.create(
                BigDecimal.valueOf(random.nextBoolean() ? value : -value, type.scale())));
  }

  private static List<Object> values(VectorExpression expression, VectorizedRowBatch batch)
      throws HiveException {
    expression.evaluate(batch);
    ColumnVector out =
        expression instanceof DecimalsInLongs own
            ? own.latest()
            : batch.cols[expression.getOutputColumnNum()];
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < batch.size; i++) {
      int row = out.isRepeating ? 0 : Batches.position(i, batch.selectedInUse);
      values.add(!out.noNulls && out.isNull[row] ? null : text(out, row));
    }
    return values;
  }

  private static String text(ColumnVector vector, int row) {
    return vector instanceof Decimal64ColumnVector longs
        ? HiveDecimal.create(BigDecimal.valueOf(longs.vector[row], longs.scale)).toString()
        : ((DecimalColumnVector) vector).vector[row].toString();
  }
}
