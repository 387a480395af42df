package io.hivebraid.plan;

import static io.hivebraid.plan.Shortcuts.call;
import static io.hivebraid.plan.Shortcuts.tuned;
import static io.hivebraid.plan.Shortcuts.values;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.math.LongMath;
import io.hivebraid.compat.VectorShim;
import io.hivebraid.config.Settings;
import io.hivebraid.engine.ExpressionTuning;
import io.hivebraid.runtime.expression.Concatenation;
import io.hivebraid.runtime.expression.Memoized;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.Mode;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Against Hive's own expression, byte for byte. */
@ExtendWith(Sessions.class)
class ConcatenationTest {
  private static final Map<String, TypeInfo> COLUMNS =
      new TreeMap<>(
          Map.of(
              "b", TypeInfoFactory.byteTypeInfo,
              "i", TypeInfoFactory.intTypeInfo,
              "l", TypeInfoFactory.longTypeInfo,
              "s", TypeInfoFactory.stringTypeInfo,
              "t", TypeInfoFactory.stringTypeInfo));

  /** Two halves of one character, and a surrogate. */
  private static final byte[][] BROKEN = {{(byte) 0xC3}, {(byte) 0xA9}, {-19, -96, -128}};

  private static final String[] TEXTS = {"", " ", "a ", "é", "订单", "😀", "\0", "word".repeat(40)};

  private final Random random = new Random(1);
  private final HiveConf conf = new HiveConf();

  @Test
  void eachValueIsHives() throws HiveException {
    ExprNodeDesc dash = new ExprNodeConstantDesc("–");
    for (ExprNodeDesc value :
        List.of(
            call("concat", dash, column("l")),
            call("concat", column("s"), column("t"), column("b"), dash, column("i")),
            call(
                "concat", call("*", column("i"), column("i")), call("+", column("b"), column("b"))),
            call("concat", column("s"), call("concat", column("i"), column("t")), column("s")),
            call("concat_ws", dash, column("s")),
            call("concat_ws", new ExprNodeConstantDesc(""), column("s"), column("t")),
            call("concat_ws", dash, column("s"), dash, call("upper", column("t"))))) {
      Batches batches = new Batches(COLUMNS, conf, true);
      VectorExpression stock = batches.context().getVectorExpression(Expressions.copy(value));
      VectorExpression own = tuned(value, batches, conf);
      assertThat(own).as(value.getExprString()).isInstanceOf(Concatenation.class);
      VectorShim.CURRENT.initialize(stock, conf);
      VectorShim.CURRENT.initialize(own, conf);
      for (int round = 0; round < 2000; round++) {
        List<List<Object>> rows = rows();
        if (round % 500 == 0) {
          rows.get(0).set(3, new Text("long".repeat(300_000)));
        }
        boolean sparse = random.nextBoolean();
        assertThat(values(own, batches.fill(rows, sparse, true)))
            .as("%s in round %d", value.getExprString(), round)
            .isEqualTo(values(stock, batches.fill(rows, sparse, true)));
      }
    }
  }

  @Test
  void aTestForNullKeepsHivesRows() throws HiveException {
    for (ExprNodeDesc value :
        List.of(
            call("concat", column("s"), column("i")),
            call("concat_ws", new ExprNodeConstantDesc("-"), column("s"), column("t")))) {
      Batches batches = new Batches(COLUMNS, conf, true);
      VectorExpression[] both = new VectorExpression[2];
      for (int i = 0; i < both.length; i++) {
        both[i] =
            batches.context().getVectorExpression(call("isnotnull", value.clone()), Mode.FILTER);
      }
      VectorExpression[] own = {both[1]};
      new ExpressionTuning(new Settings(conf, Map.of())).tune(own);
      assertThat(own[0].getChildExpressions()[0]).hasFieldOrPropertyWithValue("skipsText", true);
      VectorShim.CURRENT.initialize(both[0], conf);
      VectorShim.CURRENT.initialize(own[0], conf);
      for (int round = 0; round < 1000; round++) {
        List<List<Object>> rows = rows();
        assertThat(kept(own[0], batches.fill(rows, true, true)))
            .isEqualTo(kept(both[0], batches.fill(rows, true, true)));
      }
    }
  }

  private static int[] kept(VectorExpression filter, VectorizedRowBatch batch)
      throws HiveException {
    filter.evaluate(batch);
    return Arrays.copyOf(batch.selected, batch.size);
  }

  @Test
  void otherCallsStayHives() throws HiveException {
    ExprNodeDesc noText = new ExprNodeConstantDesc(TypeInfoFactory.stringTypeInfo, null);
    for (ExprNodeDesc value :
        List.of(
            call("concat", column("s"), call("to_date", column("t"))),
            call("concat", column("i"), noText),
            call("concat_ws", column("s"), column("t"), column("t")))) {
      assertThat(tuned(value, new Batches(COLUMNS, conf, true), conf))
          .isNotInstanceOf(Concatenation.class);
    }
  }

  @Test
  void itHasASwitch() throws HiveException {
    conf.setBoolean(Settings.CELL_CONCAT, false);
    ExprNodeDesc value = call("concat", column("s"), column("i"));
    assertThat(tuned(value, new Batches(COLUMNS, conf, true), conf)).isInstanceOf(Memoized.class);
  }

  private List<List<Object>> rows() {
    List<List<Object>> rows = Stream.generate(this::row).limit(1 + random.nextInt(9)).toList();
    int repeated = random.nextInt(2 * COLUMNS.size());
    if (repeated < COLUMNS.size()) {
      rows.forEach(row -> row.set(repeated, rows.get(0).get(repeated)));
    }
    return rows;
  }

  private List<Object> row() {
    List<Object> row =
        Arrays.asList(
            new ByteWritable((byte) number()),
            new IntWritable((int) number()),
            new LongWritable(number()),
            text(),
            text());
    row.replaceAll(value -> random.nextInt(6) == 0 ? null : value);
    return row;
  }

  /** Often one at which the number of digits changes, or the type ends. */
  private long number() {
    return switch (random.nextInt(4)) {
      case 0 -> Long.MAX_VALUE + random.nextInt(2);
      case 1 -> random.nextLong() >> random.nextInt(Long.SIZE);
      default ->
          (LongMath.pow(10, random.nextInt(19)) - random.nextInt(2)) * (1 - 2 * random.nextInt(2));
    };
  }

  private Text text() {
    return random.nextInt(20) == 0
        ? new Text(BROKEN[random.nextInt(BROKEN.length)])
        : new Text(TEXTS[random.nextInt(TEXTS.length)]);
  }

  private static ExprNodeDesc column(String name) {
    return Expressions.column(name, COLUMNS.get(name));
  }
}
