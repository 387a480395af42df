package io.hivebraid.runtime.broadcast;

import io.hivebraid.compat.BroadcastShim;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.LongColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.JoinUtil.JoinResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMultiSetResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashSetResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashTableResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashMap;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashMultiSet;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinLongHashSet;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;

/**
 * The small table of a map join on one integer or date key. Hive's own serializes each key that it
 * looks up. Values stay in the bytes in which they came, so this takes no more memory than that.
 */
public abstract class BroadcastTable
    implements VectorMapJoinLongHashMap, VectorMapJoinLongHashMultiSet, VectorMapJoinLongHashSet {
  private final VectorMapJoinDesc.HashTableKeyType keyType;
  private final BinarySortableDeserializeRead keyReader;

  /** A page for each chunk of rows, so that none is copied when they grow. Null if unused. */
  private final List<BytesColumn> values;

  private LongColumn keys = new LongColumn(0);
  private LongIndex index;
  private int rows;

  protected BroadcastTable(VectorMapJoinDesc join, BinarySortableDeserializeRead keyReader) {
    keyType = join.getHashTableKeyType();
    this.keyReader = keyReader;
    values =
        join.getHashTableKind() == VectorMapJoinDesc.HashTableKind.HASH_MAP
            ? new ArrayList<>()
            : null;
  }

  /** Each release asks other methods of a table, which its subclass supplies. */
  static BroadcastTable of(VectorMapJoinDesc join, TableDesc keyTable) {
    return (BroadcastTable) BroadcastShim.CURRENT.newTable(join, keyTable);
  }

  protected static TypeInfo[] keyTypes(VectorMapJoinDesc join) {
    return new TypeInfo[] {join.getHashTableKeyType().getPrimitiveTypeInfo()};
  }

  protected final void add(BytesWritable key, BytesWritable value) throws IOException {
    rows++;
    keyReader.set(key.getBytes(), 0, key.getLength());
    if (!keyReader.readNextField()) {
      return;
    }
    if (values != null) {
      if (keys.size() % Chunk.ROWS == 0) {
        values.add(new BytesColumn(Chunk.ROWS));
      }
      values.get(values.size() - 1).add(value.getBytes(), 0, value.getLength());
    }
    keys.add(currentKey());
  }

  private long currentKey() {
    switch (keyType) {
      case BOOLEAN:
        return keyReader.currentBoolean ? 1 : 0;
      case BYTE:
        return keyReader.currentByte;
      case SHORT:
        return keyReader.currentShort;
      case INT:
        return keyReader.currentInt;
      case LONG:
        return keyReader.currentLong;
      default:
        // Not every release has a constant for dates.
        return keyReader.currentDateWritable.getDays();
    }
  }

  void seal() {
    index = new LongIndex(keys);
    keys = null;
  }

  /** A vector may hold more than its type does, and Hive's table ignores the excess. */
  private int first(long key) {
    switch (keyType) {
      case LONG:
        return index.first(key);
      case BOOLEAN:
        return index.first(key == 1 ? 1 : 0);
      case BYTE:
        return index.first((byte) key);
      case SHORT:
        return index.first((short) key);
      default:
        return index.first((int) key);
    }
  }

  private static JoinResult found(int row, VectorMapJoinHashTableResult result) {
    result.setJoinResult(row == LongIndex.NONE ? JoinResult.NOMATCH : JoinResult.MATCH);
    return result.joinResult();
  }

  @Override
  public JoinResult lookup(long key, VectorMapJoinHashMapResult result) {
    ((Matches) result).first = first(key);
    return found(((Matches) result).first, result);
  }

  @Override
  public JoinResult contains(long key, VectorMapJoinHashMultiSetResult result) {
    ((Count) result).first = first(key);
    return found(((Count) result).first, result);
  }

  @Override
  public JoinResult contains(long key, VectorMapJoinHashSetResult result) {
    return found(first(key), result);
  }

  protected final boolean has(long key) {
    return first(key) != LongIndex.NONE;
  }

  @Override
  public VectorMapJoinHashMapResult createHashMapResult() {
    return new Matches();
  }

  @Override
  public VectorMapJoinHashMultiSetResult createHashMultiSetResult() {
    return new Count();
  }

  @Override
  public VectorMapJoinHashSetResult createHashSetResult() {
    return new VectorMapJoinHashSetResult() {};
  }

  @Override
  public int size() {
    return rows;
  }

  @Override
  public long getEstimatedMemorySize() {
    return index.bytes()
        + (values == null ? 0 : values.stream().mapToLong(BytesColumn::bytes).sum());
  }

  /** The index tests the range itself. */
  @Override
  public boolean useMinMax() {
    return false;
  }

  @Override
  public long min() {
    return Long.MIN_VALUE;
  }

  @Override
  public long max() {
    return Long.MAX_VALUE;
  }

  private final class Count extends VectorMapJoinHashMultiSetResult {
    private int first;

    @Override
    public long count() {
      long matches = 0;
      for (int row = first; row != LongIndex.NONE; row = index.next(row)) {
        matches++;
      }
      return matches;
    }
  }

  private final class Matches extends VectorMapJoinHashMapResult {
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

    @Override
    public boolean hasRows() {
      return joinResult() == JoinResult.MATCH;
    }

    @Override
    public boolean isSingleRow() {
      return index.next(first) == LongIndex.NONE;
    }

    @Override
    public boolean isCappedCountAvailable() {
      return true;
    }

    @Override
    public int cappedCount() {
      return hasRows() ? isSingleRow() ? 1 : 2 : 0;
    }

    @Override
    public ByteSegmentRef first() {
      return moveTo(first);
    }

    @Override
    public ByteSegmentRef next() {
      return current == LongIndex.NONE ? null : moveTo(index.next(current));
    }

    private ByteSegmentRef moveTo(int row) {
      current = row;
      if (row == LongIndex.NONE) {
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
