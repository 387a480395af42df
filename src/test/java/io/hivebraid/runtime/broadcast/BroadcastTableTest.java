package io.hivebraid.runtime.broadcast;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.JoinUtil.JoinResult;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinBytesTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinObjectSerDeContext;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMultiSetResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashMap;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.optimized.VectorMapJoinOptimizedLongCommon;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.optimized.VectorMapJoinOptimizedLongHashMap;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc.HashTableKeyType;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Against Hive's own table, filled with the same bytes. */
class BroadcastTableTest {
  @ParameterizedTest
  @EnumSource(names = {"BOOLEAN", "BYTE", "SHORT", "INT", "LONG", "DATE"})
  void eachKeyFindsTheValuesThatHivesTableFindsInTheirOrder(HashTableKeyType type)
      throws Exception {
    Random random = new Random(1);
    compare(type, 0, () -> 0);
    compare(type, 3000, () -> random.nextInt(2000) - 1000);
    compare(type, 3000, () -> (random.nextInt(2000) - 1000) * 1_000_003L);
    long[] extremes = {Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, 1L << 32, 0, 1, -1};
    compare(type, 5, () -> extremes[random.nextInt(extremes.length)]);
  }

  private static void compare(HashTableKeyType type, int rows, LongSupplier keys) throws Exception {
    String typeName = type.getPrimitiveTypeInfo().getTypeName();
    TableDesc keyTable =
        PlanUtils.getReduceKeyTableDesc(List.of(new FieldSchema("key", typeName, "")), "+", "a");
    TableDesc valueTable =
        PlanUtils.getReduceValueTableDesc(List.of(new FieldSchema("value", "string", "")));
    MapJoinObjectSerDeContext valueContext =
        new MapJoinObjectSerDeContext(valueTable.getSerDe(), false);
    MapJoinBytesTableContainer stock =
        new MapJoinBytesTableContainer(new Configuration(), valueContext, rows + 16, 0);
    stock.setSerde(new MapJoinObjectSerDeContext(keyTable.getSerDe(), false), valueContext);
    VectorMapJoinDesc desc = new VectorMapJoinDesc();
    desc.setHashTableKeyType(type);
    desc.setHashTableKind(VectorMapJoinDesc.HashTableKind.HASH_MAP);
    BroadcastTable table = BroadcastTable.of(desc, keyTable);

    VectorMapJoinOptimizedLongCommon encoder =
        new VectorMapJoinOptimizedLongCommon(false, false, type, keyTable);
    for (int row = 0; row < rows; row++) {
      var encoded = encoder.serialize(keys.getAsLong());
      BytesWritable key =
          new BytesWritable(
              row % 50 == 49
                  ? new byte[1]
                  : Arrays.copyOf(
                      (byte[]) FieldUtils.readField(encoded, "bytes", true),
                      (int) FieldUtils.readField(encoded, "length", true)));
      byte[] text = Integer.toString(row).getBytes(StandardCharsets.UTF_8);
      BytesWritable value =
          new BytesWritable(ArrayUtils.addAll(new byte[] {1, (byte) text.length}, text));
      stock.putRow(key, value);
      table.add(key, value);
    }
    stock.seal();
    table.seal();

    VectorMapJoinLongHashMap expected =
        new VectorMapJoinOptimizedLongHashMap(
            false, false, type, stock, stock.createGetter(null), keyTable);
    for (int probe = 0; probe < 500; probe++) {
      long key = keys.getAsLong();
      List<String> values = values(expected, key);
      assertThat(values(table, key)).as("key %d", key).isEqualTo(values);
      VectorMapJoinHashMultiSetResult count = table.createHashMultiSetResult();
      table.contains(key, count);
      assertThat(count.count()).isEqualTo(values.size());
      assertThat(table.contains(key, table.createHashSetResult()) == JoinResult.MATCH)
          .isEqualTo(!values.isEmpty());
    }
  }

  private static List<String> values(VectorMapJoinLongHashMap table, long key) throws IOException {
    VectorMapJoinHashMapResult result = table.createHashMapResult();
    List<String> values = new ArrayList<>();
    if (table.lookup(key, result) == JoinResult.MATCH) {
      for (ByteSegmentRef value = result.first(); value != null; value = result.next()) {
        values.add(
            new String(
                value.getBytes(),
                (int) value.getOffset(),
                value.getLength(),
                StandardCharsets.UTF_8));
      }
      assertThat(result.isSingleRow()).isEqualTo(values.size() == 1);
    }
    return values;
  }
}
