package io.hivebraid.runtime.broadcast;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinaryDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.library.api.KeyValueReader;

/** The small table of a map join, as columns, so that a whole batch is looked up at once. */
final class BroadcastTable {
  /** Values are copied as they grow, so they are held in pieces. */
  private static final long SEGMENT_BYTES = 32 << 20;

  private final KeyIndex index;
  private final Segments values = new Segments(SEGMENT_BYTES);
  private int size;

  /** Reads the rows that Hive's sink has serialized for a join. */
  BroadcastTable(MapJoinDesc join, KeyValueReader rows) throws IOException, HiveException {
    TypeInfo[] keyTypes = keyTypes(join).toArray(new TypeInfo[0]);
    RowReader keyReader =
        new RowReader(BroadcastShim.CURRENT.keyReader(keyTypes, join.getKeyTblDesc()));
    RowReader valueReader =
        new RowReader(
            new LazyBinaryDeserializeRead(valueTypes(join).toArray(new TypeInfo[0]), false));
    Queue<Chunk> keys = new ArrayDeque<>();
    for (boolean hasMore = rows.next(); hasMore; size++) {
      keyReader.add((BytesWritable) rows.getCurrentKey());
      valueReader.add((BytesWritable) rows.getCurrentValue());
      hasMore = rows.next();
      if (!hasMore || keyReader.isFull() || valueReader.isFull()) {
        keys.add(keyReader.take());
        values.add(valueReader.take());
      }
    }
    if (size > 0) {
      values.seal();
    }
    index = new KeyIndex(keys, keyTypes.length);
  }

  /** The types of the keys, as they are compared. */
  static List<TypeInfo> keyTypes(MapJoinDesc join) {
    return compared(types(join.getKeyTblDesc()));
  }

  /** The types of all that is sent beside the keys, since joins that share a table may differ. */
  static List<TypeInfo> valueTypes(MapJoinDesc join) {
    return types(join.getValueTblDescs().get(1 - join.getPosBigTable()));
  }

  private static List<TypeInfo> types(TableDesc rows) {
    return TypeInfoUtils.getTypeInfosFromTypeString(
        rows.getProperties().getProperty("columns.types"));
  }

  /** Hive's vectorized joins compare CHAR and VARCHAR by their bytes, whatever their lengths. */
  static List<TypeInfo> compared(List<TypeInfo> types) {
    return types.stream()
        .map(type -> type instanceof BaseCharTypeInfo ? TypeInfoFactory.stringTypeInfo : type)
        .collect(Collectors.toList());
  }

  int size() {
    return size;
  }

  /** The first row of each key, or {@link KeyIndex#NONE}. */
  int[] firstRows(Chunk keys) {
    return index.firstRows(keys);
  }

  /** The next row of the same key, or {@link KeyIndex#NONE}. */
  int next(int row) {
    return index.next(row);
  }

  /** One of the values of the given rows. */
  Column values(int column, int[] rows, int count) {
    return values.select(column, rows, count);
  }
}
