package io.hivebraid.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Samples;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.StepDesc;
import io.hivebraid.runtime.store.Workspace;
import java.io.File;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each kind of call to Hive's own evaluator, with ample memory and with very little. */
@SuppressWarnings("deprecation") // Hive's evaluators take and return the deprecated buffer type.
class AggregateKernelTest {
  private static final long ROOMY = 1 << 28;
  private static final long CRAMPED = 60_000;
  private static final int CHUNK_ROWS = 100;

  @TempDir File directory;
  private long spilledBytes;
  private long inputBytes;

  private record Row(int key, Object value) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count        | COUNT | string double
          sum          | SUM   | tinyint bigint float double decimal(7,2) decimal(18,18) decimal(28,9)
          sum          | SUM   | decimal(37,2) decimal(38,0) decimal(38,6) decimal(38,38)
          min          | MIN   | boolean int bigint date string char(3) binary timestamp decimal(7,2) decimal(38,0)
          max          | MAX   | smallint bigint string varchar(3) timestamp decimal(28,9)
          avg          | HIVE  | int bigint float double decimal(7,2) decimal(28,9) decimal(38,38)
          variance     | HIVE  | bigint double decimal(7,2)
          var_samp     | HIVE  | int float
          stddev       | HIVE  | smallint double
          stddev_samp  | HIVE  | bigint double
          collect_list | HIVE  | string array<int>
          collect_set  | HIVE  | int
          """)
  void resultsAreThoseOfHivesEvaluator(String function, Call.Kind kind, String types)
      throws Exception {
    for (String name : types.split(" ")) {
      TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(name);
      List<Row> rows = rows(type, new Random(name.hashCode()));
      for (boolean distinct : new boolean[] {false, true}) {
        Map<Integer, String> expected =
            evaluated(function, type, distinct ? unique(rows, type) : rows);
        // Spilled DISTINCT values come in another order, on which these results depend.
        boolean seesOrder =
            kind == Call.Kind.HIVE || kind == Call.Kind.SUM && name.matches("float|double");
        for (long budget : distinct && seesOrder ? List.of(ROOMY) : List.of(ROOMY, CRAMPED)) {
          assertThat(aggregated(call(function, kind, type, distinct, false), type, rows, budget))
              .as("%s(%s), distinct %s, in %d bytes", function, name, distinct, budget)
              .isEqualTo(expected);
          assertThat(spilledBytes > 0).isEqualTo(budget == CRAMPED);
        }
      }
      assertThat(aggregated(call(function, kind, type, false, true), type, rows, ROOMY))
          .as("%s(%s) in two phases", function, name)
          .isEqualTo(evaluated(function, type, rows, true));
    }
  }

  @Test
  void partialResultsKeepTheOrderOfAGroupsRows() throws Exception {
    TypeInfo type = TypeInfoFactory.intTypeInfo;
    List<Row> rows = IntStream.range(0, 30_000).mapToObj(n -> new Row(n % 7, n)).toList();
    assertThat(
            aggregated(
                call("collect_list", Call.Kind.HIVE, type, false, true), type, rows, CRAMPED))
        .isEqualTo(evaluated("collect_list", type, rows));
    assertThat(spilledBytes).isPositive();
  }

  @Test
  void fewGroupsOfFewValuesSpillNothing() throws Exception {
    TypeInfo type = TypeInfoFactory.intTypeInfo;
    List<Row> rows = IntStream.range(0, 30_000).mapToObj(n -> new Row(n % 3, n % 5)).toList();
    assertThat(
            aggregated(call("collect_set", Call.Kind.HIVE, type, false, true), type, rows, CRAMPED))
        .isEqualTo(evaluated("collect_set", type, rows));
    assertThat(spilledBytes).isZero();
  }

  @Test
  void maximaThatGrowWideAreSpilledOnce() throws Exception {
    TypeInfo type = TypeInfoFactory.stringTypeInfo;
    List<Row> rows = new ArrayList<>();
    for (int n = 0; n < 2000; n++) {
      rows.add(
          new Row(n % 500, n % 500 == 7 ? null : n < 500 ? "" : (n * 7 % 11 + "x").repeat(2000)));
    }
    assertThat(aggregated(call("max", Call.Kind.MAX, type, false, false), type, rows, 1 << 20))
        .isEqualTo(evaluated("max", type, rows));
    assertThat(spilledBytes).isBetween(1L, inputBytes * 11 / 10);
  }

  /** A hot group, many small ones, and some of NULLs alone; with extreme and ordinary values. */
  private static List<Row> rows(TypeInfo type, Random random) {
    List<Object> extremes = Samples.of(type);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 6000; i++) {
      int key = random.nextInt(4) == 0 ? 1 : random.nextInt(2500);
      Object value = extremes.get(random.nextInt(extremes.size()));
      if (key % 2 == 1 && value instanceof Double) {
        value = random.nextGaussian();
      } else if (key % 2 == 1 && value instanceof Float) {
        value = random.nextFloat();
      } else if (key % 2 == 1 && value instanceof HiveDecimal) {
        value =
            HiveDecimal.create(
                BigDecimal.valueOf(random.nextInt(99_999), ((DecimalTypeInfo) type).scale()));
      }
      rows.add(new Row(key, value));
    }
    return rows;
  }

  private static List<Row> unique(List<Row> rows, TypeInfo type) {
    Set<String> seen = new HashSet<>();
    ObjectInspector inspector = Samples.inspector(type);
    return rows.stream()
        .filter(row -> seen.add(row.key + SerDeUtils.getJSONString(row.value, inspector) + '.'))
        .toList();
  }

  private static GenericUDAFEvaluator evaluator(String function, TypeInfo type)
      throws HiveException {
    return FunctionRegistry.getGenericUDAFEvaluator(
        function, List.of(Codec.inspector(type)), false, false);
  }

  private static Call call(
      String function, Call.Kind kind, TypeInfo type, boolean distinct, boolean twoPhases)
      throws HiveException {
    ObjectInspector result =
        evaluator(function, type)
            .init(Mode.COMPLETE, new ObjectInspector[] {Codec.inspector(type)});
    List<ExprNodeDesc> arguments = List.of(input(type).column(1));
    Mode mode = twoPhases ? Mode.PARTIAL1 : Mode.COMPLETE;
    Call call =
        new Call(
            kind,
            new AggregationDesc(function, evaluator(function, type), arguments, distinct, mode),
            TypeInfoUtils.getTypeInfoFromObjectInspector(result));
    if (twoPhases) {
      call.finishWith(
          new AggregationDesc(function, evaluator(function, type), List.of(), false, Mode.FINAL));
    }
    return call;
  }

  private static Schema input(TypeInfo type) {
    return new Schema(List.of("k", "v"), List.of(TypeInfoFactory.intTypeInfo, type));
  }

  private static Map<Integer, String> evaluated(String function, TypeInfo type, List<Row> rows)
      throws HiveException {
    return evaluated(function, type, rows, false);
  }

  private static Map<Integer, String> evaluated(
      String function, TypeInfo type, List<Row> rows, boolean twoPhases) throws HiveException {
    ObjectInspector[] arguments = {Codec.inspector(type)};
    ObjectInspectorConverters.Converter writables =
        ObjectInspectorConverters.getConverter(Samples.inspector(type), arguments[0]);
    GenericUDAFEvaluator evaluator = evaluator(function, type);
    ObjectInspector first = evaluator.init(twoPhases ? Mode.PARTIAL1 : Mode.COMPLETE, arguments);
    GenericUDAFEvaluator merger = evaluator(function, type);
    ObjectInspector last =
        twoPhases ? merger.init(Mode.FINAL, new ObjectInspector[] {first}) : first;
    Map<Integer, GenericUDAFEvaluator.AggregationBuffer> buffers = new HashMap<>();
    for (Row row : rows) {
      buffers.putIfAbsent(row.key, evaluator.getNewAggregationBuffer());
      evaluator.iterate(buffers.get(row.key), new Object[] {writables.convert(row.value)});
    }
    Map<Integer, String> results = new HashMap<>();
    for (int key : buffers.keySet()) {
      Object result = evaluator.evaluate(buffers.get(key));
      if (twoPhases) {
        GenericUDAFEvaluator.AggregationBuffer merged = merger.getNewAggregationBuffer();
        merger.merge(merged, result);
        result = merger.terminate(merged);
      }
      results.put(key, SerDeUtils.getJSONString(result, last));
    }
    return results;
  }

  private Map<Integer, String> aggregated(Call call, TypeInfo type, List<Row> rows, long budget)
      throws Exception {
    Schema output =
        new Schema(List.of("k", "result"), List.of(TypeInfoFactory.intTypeInfo, call.result));
    StepDesc desc =
        new CellAggregateDesc(input(type), new int[] {0}, List.of(call), output, "", List.of());
    Map<Integer, String> results = new HashMap<>();
    Codec codec = Codec.of(call.result);
    ChunkSink out =
        chunk -> {
          for (int row = 0; row < chunk.size(); row++) {
            String text =
                SerDeUtils.getJSONString(
                    codec.toObject(chunk.column(1), row), Codec.inspector(call.result));
            assertThat(results.put((int) ((LongColumn) chunk.column(0)).get(row), text)).isNull();
          }
        };
    try (Workspace workspace =
        new Workspace(budget, () -> File.createTempFile("spill", null, directory), () -> {})) {
      Pipe pipe = desc.open(workspace, new Configuration(false)).open(List.of(), 0, out);
      inputBytes = 0;
      for (int from = 0; from < rows.size(); from += CHUNK_ROWS) {
        Chunk chunk = chunk(rows.subList(from, Math.min(rows.size(), from + CHUNK_ROWS)), type);
        inputBytes += chunk.bytes();
        pipe.accept(chunk);
      }
      pipe.finish();
      spilledBytes = workspace.spilledBytes();
      assertThat(workspace.room()).as("rows are freed").isEqualTo(budget / 2);
      assertThat(workspace.newLease().limit())
          .as("tables are freed")
          .isEqualTo(workspace.stepBudget());
    }
    return results;
  }

  private static Chunk chunk(List<Row> rows, TypeInfo type) throws HiveException {
    Codec codec = Codec.of(type);
    LongColumn keys = new LongColumn(0);
    Column values = codec.newColumn(0);
    for (Row row : rows) {
      keys.add(row.key);
      codec.addObject(row.value, Samples.inspector(type), values);
    }
    return new Chunk(new Column[] {keys, values}, rows.size());
  }
}
