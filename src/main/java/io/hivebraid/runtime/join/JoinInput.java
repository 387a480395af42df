package io.hivebraid.runtime.join;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.KeyTable;
import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.skew.HotKeys;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One side of a running join. */
final class JoinInput {
  final int[] keys;
  final JoinLink.Unpaired unpaired;

  private final JoinSide side;
  private final boolean[] nullSafe;
  private final int firstColumn;
  private final Codec[] codecs;
  private final HotKeys.CopyTest copies;

  /** A side whose columns stand from {@code firstColumn} on among those of both sides. */
  JoinInput(JoinSide side, boolean[] nullSafe, int firstColumn, JoinLink.Unpaired unpaired)
      throws HiveException {
    this.side = side;
    this.keys = side.keys;
    this.nullSafe = nullSafe;
    this.firstColumn = firstColumn;
    this.unpaired = unpaired;
    this.codecs = Codec.of(side.types);
    boolean padsCopies = side.copied != null && unpaired == JoinLink.Unpaired.UNMATCHED;
    this.copies = padsCopies ? side.copied.copyTest(side.port, keys) : null;
  }

  /** Marks as matched the rows that it is up to another cell to pad. */
  void markCopies(Chunk rows, int cell, boolean[] matched) {
    if (copies != null) {
      copies.mark(rows, cell, matched);
    }
  }

  /** This side's own number for one of the join's columns, or -1 if it is the other side's. */
  int own(int column) {
    return column >= firstColumn && column < firstColumn + codecs.length
        ? column - firstColumn
        : -1;
  }

  Column nulls(int column, int count) {
    return codecs[own(column)].newColumn(0).nulls(count);
  }

  /** Sets the number of each row that can match nothing to {@link KeyTable#ABSENT}. */
  void exclude(Chunk rows, int[] numbers) throws HiveException {
    for (int i = 0; i < keys.length; i++) {
      if (!nullSafe[i]) {
        excludeNulls(rows, keys[i], numbers);
      }
    }
    if (side.filter != JoinSide.NO_FILTER) {
      LongColumn filter = (LongColumn) rows.column(side.filter);
      for (int row = 0; row < numbers.length; row++) {
        numbers[row] = filter.get(row) == 0 ? KeyTable.ABSENT : numbers[row];
      }
    }
  }

  /** To Hive's shuffle joins, a nested key with a NULL anywhere inside equals nothing. */
  private void excludeNulls(Chunk rows, int key, int[] numbers) throws HiveException {
    Column column = rows.column(key);
    TypeInfo type = side.types.get(key);
    ObjectInspector nested =
        type.getCategory() == ObjectInspector.Category.PRIMITIVE ? null : Codec.inspector(type);
    for (int row = 0; (nested != null || column.hasNulls()) && row < numbers.length; row++) {
      if (column.isNull(row)
          || nested != null
              && SerDeUtils.hasAnyNullObject(codecs[key].toObject(column, row), nested)) {
        numbers[row] = KeyTable.ABSENT;
      }
    }
  }
}
