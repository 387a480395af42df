package io.hivebraid.runtime.codec;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.data.Blocks;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.data.Pipe;
import io.hivebraid.runtime.step.OutputSort;
import io.hivebraid.runtime.step.SortOrder;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every codec to the serializer of Hive's shuffle keys. */
class CodecTest {
  static Stream<TypeInfo> types() {
    return Stream.of(
            "void",
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "bigint",
            "float",
            "double",
            "decimal(1,0)",
            "decimal(7,2)",
            "decimal(18,0)",
            "decimal(18,18)",
            "decimal(19,0)",
            "decimal(28,9)",
            "decimal(38,0)",
            "decimal(38,38)",
            "string",
            "varchar(3)",
            "char(3)",
            "binary",
            "date",
            "timestamp",
            "timestamp with local time zone",
            "interval_year_month",
            "interval_day_time",
            "array<int>",
            "array<string>",
            "array<decimal(7,2)>",
            "array<array<double>>",
            "array<char(3)>",
            "array<struct<a:int,b:varchar(3)>>",
            "map<string,int>",
            "map<int,array<string>>",
            "struct<a:int,b:string>",
            "struct<a:boolean,b:timestamp>",
            "struct<a:date,b:struct<c:binary,d:decimal(28,9)>>",
            "struct<a:float,b:map<int,bigint>>",
            "uniontype<int,string>")
        .map(TypeInfoUtils::getTypeInfoFromTypeString);
  }

  static Stream<TypeInfo> vectorTypes() {
    return types().filter(Codec::fillsVectors);
  }

  @ParameterizedTest
  @MethodSource("types")
  void equalityIsThatOfShuffleKeys(TypeInfo type) throws Exception {
    List<String> keys = keys(type, "+", "a");
    Column one = column(type);
    Column other = column(type);
    for (int i = 0; i < keys.size(); i++) {
      for (int j = 0; j < keys.size(); j++) {
        assertThat(one.same(i, other, j))
            .as(i + " and " + j)
            .isEqualTo(keys.get(i).equals(keys.get(j)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void orderIsThatOfShuffleKeys(TypeInfo type) throws Exception {
    for (String direction : List.of("+", "-")) {
      for (String nulls : List.of("a", "z")) {
        List<String> keys = keys(type, direction, nulls);
        Column numbers = new LongColumn(LongStream.range(0, keys.size()).toArray(), keys.size());
        List<Integer> sorted = new ArrayList<>();
        SortOrder order = new SortOrder(new int[] {0}, direction, nulls);
        List<TypeInfo> types = List.of(type, TypeInfoFactory.intTypeInfo);
        Pipe sort =
            new OutputSort(new Workspace(1 << 24, null, () -> {}), types, order, null)
                .open(
                    rows -> {
                      for (int row = 0; row < rows.size(); row++) {
                        sorted.add((int) ((LongColumn) rows.column(1)).get(row));
                      }
                    });
        sort.accept(new Chunk(new Column[] {column(type), numbers}, keys.size()));
        sort.finish();
        assertThat(sorted)
            .as(direction + nulls)
            .isEqualTo(
                IntStream.range(0, keys.size())
                    .boxed()
                    .sorted(Comparator.comparing(keys::get))
                    .toList());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void valuesComeBackFromBlocksAsObjects(TypeInfo type) throws Exception {
    Column column = column(type);
    Chunk rows = new Chunk(new Column[] {column}, column.size());
    byte[] block = new byte[Blocks.maxSize(rows)];
    Column read = Blocks.read(block, 0, Blocks.write(rows, block, 0)).column(0);
    assertThat(keys(type, read)).isEqualTo(keys(type, "+", "a"));
  }

  @ParameterizedTest
  @MethodSource("vectorTypes")
  void valuesComeBackFromVectors(TypeInfo type) throws Exception {
    for (ColumnVector vector : vectors(type)) {
      Codec codec = Codec.of(type);
      Column column = column(type);
      List<String> keys = keys(type, "+", "a");
      // The second round shifts the NULL out, as the next batch would.
      for (int from = 0; from < 2; from++) {
        int count = column.size() - from;
        vector.reset();
        vector.init();
        codec.toVector(column, from, count, vector);
        List<String> expected = keys.subList(from, keys.size());
        assertThat(extracted(type, vector, count)).isEqualTo(expected);
        int[] backwards = IntStream.range(0, count).map(row -> count - 1 - row).toArray();
        Column read = codec.newColumn(0);
        codec.addVector(vector, backwards, 0, count, read);
        List<String> reversed = new ArrayList<>(expected);
        Collections.reverse(reversed);
        assertThat(keys(type, read)).isEqualTo(reversed);
        vector.isRepeating = true;
        Column repeated = codec.newColumn(0);
        codec.addVector(vector, backwards, 0, count, repeated);
        assertThat(keys(type, repeated))
            .hasSize(count)
            .allMatch(key -> key.equals(expected.get(0)));
      }
    }
  }

  @Test
  void onlyTypesWithoutAVectorAreHandedOnAsRows() {
    assertThat(types().filter(type -> !Codec.fillsVectors(type)))
        .containsExactly(TypeInfoFactory.timestampLocalTZTypeInfo);
  }

  private static List<ColumnVector> vectors(TypeInfo type) {
    List<ColumnVector> vectors =
        new ArrayList<>(List.of(VectorizedBatchUtil.createColumnVector(type)));
    if (type instanceof DecimalTypeInfo decimal && decimal.precision() <= 18) {
      vectors.add(new Decimal64ColumnVector(Chunk.ROWS, decimal.precision(), decimal.scale()));
      vectors.add(
          new Decimal64ColumnVector(Chunk.ROWS, 18, decimal.scale() + 18 - decimal.precision()));
    }
    return vectors;
  }

  private static Column column(TypeInfo type) throws HiveException {
    Codec codec = Codec.of(type);
    Column column = codec.newColumn(0);
    for (Object value : Samples.of(type)) {
      codec.addObject(value, Samples.inspector(type), column);
    }
    return column;
  }

  /** The shuffle keys of the samples, in hexadecimal, which sorts as the bytes do. */
  private static List<String> keys(TypeInfo type, String direction, String nulls) throws Exception {
    List<String> keys = new ArrayList<>();
    BinarySortableSerDe serde = serde(type, direction, nulls);
    for (Object value : Samples.of(type)) {
      keys.add(key(serde, value, Samples.inspector(type)));
    }
    return keys;
  }

  private static List<String> keys(TypeInfo type, Column column) throws Exception {
    List<String> keys = new ArrayList<>();
    Codec codec = Codec.of(type);
    BinarySortableSerDe serde = serde(type, "+", "a");
    for (int row = 0; row < column.size(); row++) {
      keys.add(key(serde, codec.toObject(column, row), Codec.inspector(type)));
    }
    return keys;
  }

  /** The keys of what Hive itself finds in a vector. */
  private static List<String> extracted(TypeInfo type, ColumnVector vector, int count)
      throws Exception {
    List<String> keys = new ArrayList<>();
    BinarySortableSerDe serde = serde(type, "+", "a");
    VectorExtractRow extractor = new VectorExtractRow();
    extractor.init(new TypeInfo[] {type}, new int[] {0});
    ObjectInspector inspector = Codec.inspector(type);
    for (int row = 0; row < count; row++) {
      keys.add(key(serde, extractor.extractRowColumn(vector, type, inspector, row), inspector));
    }
    return keys;
  }

  private static BinarySortableSerDe serde(TypeInfo type, String direction, String nulls)
      throws SerDeException {
    Properties properties = new Properties();
    properties.setProperty(serdeConstants.LIST_COLUMNS, "key");
    properties.setProperty(serdeConstants.LIST_COLUMN_TYPES, type.getTypeName());
    properties.setProperty(serdeConstants.SERIALIZATION_SORT_ORDER, direction);
    properties.setProperty(serdeConstants.SERIALIZATION_NULL_SORT_ORDER, nulls);
    BinarySortableSerDe serde = new BinarySortableSerDe();
    serde.initialize(null, properties, null);
    return serde;
  }

  private static String key(BinarySortableSerDe serde, Object value, ObjectInspector inspector)
      throws SerDeException {
    ObjectInspector row =
        ObjectInspectorFactory.getStandardStructObjectInspector(List.of("key"), List.of(inspector));
    return HexFormat.of()
        .formatHex(((BytesWritable) serde.serialize(new Object[] {value}, row)).copyBytes());
  }
}
