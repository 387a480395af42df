package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.codec.Codec;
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
  private int latestSize;

  RowBuffer(List<TypeInfo> types, int mostRows, long mostBytes, ChunkSink out)
      throws HiveException {
    this.codecs = Codec.of(types);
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
      Arrays.setAll(columns, i -> codecs[i].newColumn(latestSize));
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
      columns = null;
      latestSize = size;
      size = 0;
      out.accept(rows);
    }
  }
}
