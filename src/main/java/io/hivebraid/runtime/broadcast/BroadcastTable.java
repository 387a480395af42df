package io.hivebraid.runtime.broadcast;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.codec.BatchKeys;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.library.api.KeyValueReader;

/**
 * The small table of a map join. Its keys are columns, so a whole batch is looked up at once. Its
 * values stay in the bytes in which they came, which is how Hive's operators output them.
 */
final class BroadcastTable {
  private final KeyIndex index;

  /** A page for each chunk of rows, so that none is copied when they grow. */
  private final List<BytesColumn> values = new ArrayList<>();

  private int size;

  /** Reads the rows that Hive's sink has serialized for a join. */
  BroadcastTable(MapJoinDesc join, KeyValueReader rows) throws IOException, HiveException {
    List<TypeInfo> types = keyTypes(join);
    VectorizedRowBatch batch = new VectorizedRowBatch(types.size());
    Arrays.setAll(batch.cols, i -> VectorizedBatchUtil.createColumnVector(types.get(i)));
    batch.reset();
    VectorDeserializeRow<BinarySortableDeserializeRead> keyReader =
        new VectorDeserializeRow<>(
            BroadcastShim.CURRENT.keyReader(types.toArray(new TypeInfo[0]), join.getKeyTblDesc()));
    keyReader.init();
    BatchKeys batchKeys = new BatchKeys(types, IntStream.range(0, types.size()).toArray());
    Queue<Chunk> keys = new ArrayDeque<>();
    for (boolean hasMore = rows.next(); hasMore; ) {
      BytesWritable key = (BytesWritable) rows.getCurrentKey();
      keyReader.setBytes(key.getBytes(), 0, key.getLength());
      keyReader.deserialize(batch, batch.size++);
      add((BytesWritable) rows.getCurrentValue());
      hasMore = rows.next();
      if (!hasMore || batch.size == Chunk.ROWS) {
        keys.add(batchKeys.read(batch));
        batch.reset();
      }
    }
    index = new KeyIndex(keys, types.size());
  }

  /** The types of the keys, as they are compared. */
  static List<TypeInfo> keyTypes(MapJoinDesc join) {
    return compared(
        TypeInfoUtils.getTypeInfosFromTypeString(
            join.getKeyTblDesc().getProperties().getProperty("columns.types")));
  }

  /** Hive's vectorized joins compare CHAR and VARCHAR by their bytes, whatever their lengths. */
  static List<TypeInfo> compared(List<TypeInfo> types) {
    return types.stream()
        .map(type -> type instanceof BaseCharTypeInfo ? TypeInfoFactory.stringTypeInfo : type)
        .collect(Collectors.toList());
  }

  private void add(BytesWritable value) {
    if (size++ % Chunk.ROWS == 0) {
      values.add(new BytesColumn(Chunk.ROWS));
    }
    values.get(values.size() - 1).add(value.getBytes(), 0, value.getLength());
  }

  int size() {
    return size;
  }

  /** The first row of each key, or {@link KeyIndex#NONE}. */
  int[] firstRows(Chunk keys) {
    return index.firstRows(keys);
  }

  /** The rows of one key at a time, as Hive's operators read them. */
  final class Matches extends VectorMapJoinHashMapResult {
    private BytesColumn page;
    private final ByteSegmentRef value =
        new ByteSegmentRef() {
          @Override
          public byte[] getBytes() {
            return page.data();
          }
        };
    private int first;
    private int current;

    void startAt(int firstRow) {
      first = firstRow;
    }

    @Override
    public boolean hasRows() {
      return true;
    }

    @Override
    public boolean isSingleRow() {
      return index.next(first) == KeyIndex.NONE;
    }

    @Override
    public boolean isCappedCountAvailable() {
      return true;
    }

    @Override
    public int cappedCount() {
      return isSingleRow() ? 1 : 2;
    }

    @Override
    public ByteSegmentRef first() {
      return moveTo(first);
    }

    @Override
    public ByteSegmentRef next() {
      return current == KeyIndex.NONE ? null : moveTo(index.next(current));
    }

    private ByteSegmentRef moveTo(int row) {
      current = row;
      if (row == KeyIndex.NONE) {
        return null;
      }
      page = values.get(row / Chunk.ROWS);
      value.reset(page.start(row % Chunk.ROWS), page.length(row % Chunk.ROWS));
      return value;
    }

    @Override
    public String getDetailedHashMapResultPositionString() {
      return "row " + current + " of Braid's table";
    }
  }
}
