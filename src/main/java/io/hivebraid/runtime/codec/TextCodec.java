package io.hivebraid.runtime.codec;

import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/** STRING, VARCHAR, CHAR and BINARY, as their bytes. CHAR is kept without its padding. */
final class TextCodec extends Codec {
  private static final byte[] NO_BYTES = {};

  private final PrimitiveCategory category;
  private final int maxLength;
  private final Text asText = new Text();
  private final HiveVarcharWritable asVarchar = new HiveVarcharWritable();
  private final HiveCharWritable asChar = new HiveCharWritable();
  private final BytesWritable asBinary = new BytesWritable();

  TextCodec(PrimitiveTypeInfo type) {
    category = type.getPrimitiveCategory();
    maxLength =
        type instanceof BaseCharTypeInfo
            ? ((BaseCharTypeInfo) type).getLength()
            : Integer.MAX_VALUE;
  }

  @Override
  public Column newColumn(int capacity) {
    return new BytesColumn(capacity);
  }

  /** The same loop as for any type, but here the compiler can inline its body. */
  @Override
  public void addVector(ColumnVector vector, int[] rows, int from, int count, Column out) {
    int mask = indexMask(vector);
    for (int i = 0; i < count; i++) {
      int index = rows[from + i] & mask;
      if (!vector.noNulls && vector.isNull[index]) {
        out.addNull();
      } else {
        addElement(vector, index, out);
      }
    }
  }

  @Override
  void addElement(ColumnVector vector, int index, Column out) {
    BytesColumnVector in = (BytesColumnVector) vector;
    add(in.vector[index], in.start[index], in.length[index], out);
  }

  @Override
  void addNonNull(Object value, ObjectInspector inspector, Column out) {
    Object writable = ((PrimitiveObjectInspector) inspector).getPrimitiveWritableObject(value);
    if (writable == null) {
      out.addNull();
    } else if (writable instanceof BytesWritable) {
      BytesWritable binary = (BytesWritable) writable;
      add(binary.getBytes(), 0, binary.getLength(), out);
    } else {
      Text text =
          writable instanceof Text
              ? (Text) writable
              : ((HiveBaseCharWritable) writable).getTextValue();
      add(text.getBytes(), 0, text.getLength(), out);
    }
  }

  private void add(byte[] bytes, int start, int length, Column out) {
    int kept = length;
    if (category == PrimitiveCategory.CHAR) {
      kept = StringExpr.rightTrimAndTruncate(bytes, start, length, maxLength);
    } else if (length > maxLength) {
      kept = StringExpr.truncate(bytes, start, length, maxLength);
    }
    if (kept == 0) {
      // Hive's readers may give an empty value no array.
      ((BytesColumn) out).add(NO_BYTES, 0, 0);
    } else {
      ((BytesColumn) out).add(bytes, start, kept);
    }
  }

  @Override
  void setElements(Column column, int from, int count, ColumnVector out) {
    BytesColumn in = (BytesColumn) column;
    BytesColumnVector vector = (BytesColumnVector) out;
    for (int i = 0; i < count; i++) {
      vector.setRef(i, in.data(), in.start(from + i), in.length(from + i));
    }
  }

  @Override
  Object writable(Column column, int row) {
    BytesColumn in = (BytesColumn) column;
    switch (category) {
      case BINARY:
        asBinary.set(in.data(), in.start(row), in.length(row));
        return asBinary;
      case VARCHAR:
        asText.set(in.data(), in.start(row), in.length(row));
        asVarchar.set(asText.toString(), maxLength);
        return asVarchar;
      case CHAR:
        asText.set(in.data(), in.start(row), in.length(row));
        asChar.set(asText.toString(), maxLength);
        return asChar;
      default:
        asText.set(in.data(), in.start(row), in.length(row));
        return asText;
    }
  }
}
