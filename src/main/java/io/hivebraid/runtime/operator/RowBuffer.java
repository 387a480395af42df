package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Column;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Columns that fill up and then pass themselves on as one chunk. */
final class RowBuffer {
  private final Codec[] codecs;
  private final int mostRows;
  private final long mostBytes;
  private final ChunkSink out;
  private Column[] columns;
  private int size;

  /** The rows of the latest chunk, and the bytes of each of its columns. The next will be alike. */
  private int latestSize;

  private final int[] latestBytes;

  RowBuffer(List<TypeInfo> types, int mostRows, long mostBytes, ChunkSink out)
      throws HiveException {
    this.codecs = Codec.of(types);
    this.latestBytes = new int[codecs.length];
    this.mostRows = mostRows;
    this.mostBytes = mostBytes;
    this.out = out;
  }

  int size() {
    return size;
  }

  Column column(int index) {
    if (columns == null) {
      columns = new Column[codecs.length];
      for (int i = 0; i < columns.length; i++) {
        columns[i] = codecs[i].newColumn(latestSize);
        if (columns[i] instanceof BytesColumn) {
          ((BytesColumn) columns[i]).reserve(0, latestBytes[i] + latestBytes[i] / 16);
        }
      }
    }
    return columns[index];
  }

  void add(Chunk rows) throws HiveException {
    for (int i = 0; i < codecs.length; i++) {
      column(i).addAll(rows.column(i));
    }
    grew(rows.size());
  }

  /** Says that every column has had some rows added. */
  void grew(int rows) throws HiveException {
    size += rows;
    long bytes = 0;
    for (Column column : columns) {
      bytes += column.bytes();
    }
    if (size >= mostRows || bytes >= mostBytes) {
      flush();
    }
  }

  void flush() throws HiveException {
    if (size > 0) {
      Chunk rows = new Chunk(columns, size);
      Arrays.setAll(latestBytes, i -> (int) columns[i].bytes() - size * Integer.BYTES);
      columns = null;
      latestSize = size;
      size = 0;
      out.accept(rows);
    }
  }
}
