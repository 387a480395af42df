package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.store.Rows;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;

/** The functions that give the value of one other row: lag, lead, first and last value. */
final class OtherRow implements WindowFunction {
  private final WindowCall call;
  private final Spans spans;
  private final Scanner scanner;
  private final Column otherwise;

  /** The spans are partitions for lag and lead, and else frames. */
  OtherRow(WindowCall call, Spans spans, Rows rows, Codec codec) throws HiveException {
    this.call = call;
    this.spans = spans;
    scanner = new Scanner(rows);
    otherwise = codec.newColumn(1);
    ConstantObjectInspector constant =
        call.otherwise == null ? null : call.otherwise.getWritableObjectInspector();
    codec.addObject(
        constant == null ? null : constant.getWritableConstantValue(), constant, otherwise);
  }

  @Override
  public Column next(Chunk rows, long first) throws HiveException {
    spans.advance(rows, first);
    Column values = otherwise.blank(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      long position = position(row, first + row);
      if (position < spans.start[row] || position >= spans.end[row]) {
        values.add(otherwise, 0);
      } else {
        int source = scanner.seek(position);
        values.add(scanner.chunk().column(call.column), source);
      }
    }
    return values;
  }

  private long position(int row, long own) {
    switch (call.kind) {
      case LAG:
        return own - call.amount;
      case LEAD:
        return own + call.amount;
      case FIRST_VALUE:
        return spans.start[row];
      default:
        return spans.end[row] - 1;
    }
  }
}
