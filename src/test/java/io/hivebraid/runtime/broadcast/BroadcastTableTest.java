package io.hivebraid.runtime.broadcast;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Samples;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.JoinUtil.JoinResult;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinBytesTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinObjectSerDeContext;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinBytesHashMap;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.optimized.VectorMapJoinOptimizedMultiKeyHashMap;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.library.api.KeyValueReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against Hive's own table, filled with the same bytes. */
class BroadcastTableTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "boolean",
        "tinyint",
        "smallint",
        "int",
        "bigint",
        "date",
        "string",
        "varchar(3)",
        "decimal(7,2)",
        "decimal(38,10)",
        "int:string",
        "date:decimal(20,0):bigint"
      })
  void eachKeyFindsTheValuesThatHivesTableFindsInTheirOrder(String names) throws Exception {
    List<TypeInfo> types = TypeInfoUtils.getTypeInfosFromTypeString(names);
    List<List<Object>> samples = types.stream().map(Samples::of).toList();
    for (int rows : new int[] {0, 1, 4, 3000}) {
      compare(
          types,
          rows,
          () -> samples.stream().map(all -> all.get(random.nextInt(all.size()))).toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0,1",
    "-1000,1",
    "0,63",
    "0,1000003",
    "-9223372036854775808,2",
    "9223372036854773000,1"
  })
  void soDoNumbersThatAreCloseOrFarApart(long least, long step) throws Exception {
    compare(
        List.of(TypeInfoFactory.longTypeInfo),
        3000,
        () ->
            Collections.singletonList(
                random.nextInt(50) == 0 ? null : least + step * random.nextInt(2500)));
  }

  private static void compare(List<TypeInfo> types, int rows, Supplier<List<Object>> keys)
      throws Exception {
    TableDesc keyTable =
        PlanUtils.getReduceKeyTableDesc(
            types.stream()
                .map(type -> new FieldSchema("key" + types.indexOf(type), type.getTypeName(), ""))
                .toList(),
            "+".repeat(types.size()),
            "a".repeat(types.size()));
    TableDesc valueTable =
        PlanUtils.getReduceValueTableDesc(List.of(new FieldSchema("value", "string", "")));
    MapJoinObjectSerDeContext valueContext =
        new MapJoinObjectSerDeContext(valueTable.getSerDe(), false);
    MapJoinBytesTableContainer stock =
        new MapJoinBytesTableContainer(new Configuration(), valueContext, rows + 16, 0);
    AbstractSerDe keySerDe = keyTable.getSerDe();
    stock.setSerde(new MapJoinObjectSerDeContext(keySerDe, false), valueContext);

    List<List<BytesWritable>> sent = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      byte[] text = Integer.toString(row).getBytes(StandardCharsets.UTF_8);
      BytesWritable key = serialized(keys.get(), types, keySerDe);
      BytesWritable value =
          new BytesWritable(ArrayUtils.addAll(new byte[] {1, (byte) text.length}, text));
      stock.putRow(key, value);
      sent.add(List.of(key, value));
    }
    stock.seal();
    MapJoinDesc join = new MapJoinDesc();
    join.setKeyTblDesc(keyTable);
    join.setValueTblDescs(Arrays.asList(null, valueTable));
    BroadcastTable table = new BroadcastTable(join, reader(sent.iterator()));

    VectorMapJoinBytesHashMap hives =
        new VectorMapJoinOptimizedMultiKeyHashMap(false, stock, stock.createGetter(null));
    for (int probe = 0; probe < 500; probe++) {
      List<Object> key = keys.get();
      BytesWritable bytes = serialized(key, types, keySerDe);
      VectorMapJoinHashMapResult expected = hives.createHashMapResult();
      boolean matches =
          key.stream().allMatch(Objects::nonNull)
              && hives.lookup(bytes.getBytes(), 0, bytes.getLength(), expected) == JoinResult.MATCH;
      int first = table.firstRows(chunk(key, types))[0];
      assertThat(first != KeyIndex.NONE).as("%s is found", key).isEqualTo(matches);
      if (matches) {
        assertThat(values(table, first)).as("the rows of %s", key).isEqualTo(values(expected));
      }
    }
  }

  private static BytesWritable serialized(
      List<Object> key, List<TypeInfo> types, AbstractSerDe serDe) throws SerDeException {
    ObjectInspector inspector =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            types.stream().map(type -> "key" + types.indexOf(type)).toList(),
            types.stream().map(Samples::inspector).toList());
    return new BytesWritable(((BytesWritable) serDe.serialize(key, inspector)).copyBytes());
  }

  private static Chunk chunk(List<Object> key, List<TypeInfo> types) throws HiveException {
    Column[] columns = new Column[types.size()];
    for (int i = 0; i < columns.length; i++) {
      Codec codec = Codec.of(types.get(i));
      columns[i] = codec.newColumn(1);
      codec.addObject(key.get(i), Samples.inspector(types.get(i)), columns[i]);
    }
    return new Chunk(columns, 1);
  }

  private static KeyValueReader reader(Iterator<List<BytesWritable>> rows) {
    return new KeyValueReader() {
      private List<BytesWritable> row;

      @Override
      public boolean next() {
        row = rows.hasNext() ? rows.next() : null;
        return row != null;
      }

      @Override
      public Object getCurrentKey() {
        return row.get(0);
      }

      @Override
      public Object getCurrentValue() {
        return row.get(1);
      }
    };
  }

  private static List<String> values(BroadcastTable table, int first) {
    List<String> values = new ArrayList<>();
    for (int row = first; row != KeyIndex.NONE; row = table.next(row)) {
      BytesColumn value = (BytesColumn) table.values(0, new int[] {row}, 1);
      values.add(new String(value.data(), 0, value.length(0), StandardCharsets.UTF_8));
    }
    return values;
  }

  /** A string follows a byte of NULL flags and a byte of length. */
  private static List<String> values(VectorMapJoinHashMapResult result) {
    List<String> values = new ArrayList<>();
    for (ByteSegmentRef value = result.first(); value != null; value = result.next()) {
      values.add(
          new String(
              value.getBytes(),
              (int) value.getOffset() + 2,
              value.getLength() - 2,
              StandardCharsets.UTF_8));
    }
    return values;
  }
}
