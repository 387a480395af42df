package io.hivebraid.runtime.expression;

import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableMap;
import io.hivebraid.runtime.codec.BatchKeys;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFArgDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFConcat;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFConcatWS;
import org.apache.hadoop.io.Text;

/** {@code concat} and {@code concat_ws} of strings and integers, without an object for each row. */
public final class Concatenation extends Shortcut {
  private static final long serialVersionUID = 1L;

  private static final Map<String, Integer> INTEGER_BITS =
      ImmutableMap.of("tinyint", 8, "smallint", 16, "int", 32, "bigint", 64);

  private static final int LONGEST_INTEGER = Long.toString(Long.MIN_VALUE).length();

  /** A batch of longer texts is left to Hive, which needs no one array for them. */
  private static final int MOST_BYTES = 1 << 20;

  /** For each part, its bytes if it is a constant, and else its column. */
  private byte[][] constants;

  private int[] columns;

  /** The width of each integer's type, to which Hive cuts a value that overflowed. */
  private int[] bits;

  /** Null for {@code concat}, where a NULL part is not left out but makes the result NULL. */
  private byte[] separator;

  private boolean skipsText;

  private transient byte[] text;
  private transient int end;

  /** For Kryo. */
  Concatenation() {}

  /** Stands in for a call that it {@link #computes}, which reads the given columns. */
  public Concatenation(VectorUDFAdaptor stock, ExprNodeGenericFuncDesc call, int[] inputs) {
    super(stock, inputs);
    VectorUDFArgDesc[] arguments = stock.getArgDescs();
    int first = call.getGenericUDF() instanceof GenericUDFConcatWS ? 1 : 0;
    separator = first == 0 ? null : constant(arguments[0]);
    constants = new byte[arguments.length - first][];
    columns = new int[constants.length];
    bits = new int[constants.length];
    Arrays.setAll(constants, part -> constant(arguments[first + part]));
    Arrays.setAll(columns, part -> arguments[first + part].getColumnNum());
    Arrays.setAll(
        bits,
        part -> INTEGER_BITS.getOrDefault(call.getChildren().get(first + part).getTypeString(), 0));
  }

  /** Whether a call is one of the two functions, on arguments that this class knows. */
  public static boolean computes(VectorUDFAdaptor stock, ExprNodeGenericFuncDesc call) {
    VectorUDFArgDesc[] arguments = stock.getArgDescs();
    List<ExprNodeDesc> values = call.getChildren();
    Class<?> function = call.getGenericUDF().getClass();
    boolean isKnown =
        function == GenericUDFConcat.class
            || function == GenericUDFConcatWS.class && arguments[0].isConstant();
    for (int i = 0; isKnown && i < arguments.length; i++) {
      String type = values.get(i).getTypeString();
      isKnown =
          arguments[i].isConstant()
              ? "string".equals(type) && arguments[i].getConstExpr().getValue() != null
              : "string".equals(type) || INTEGER_BITS.containsKey(type);
    }
    return isKnown && "string".equals(call.getTypeString());
  }

  private static byte[] constant(VectorUDFArgDesc argument) {
    return argument.isConstant()
        ? new Text((String) argument.getConstExpr().getValue()).copyBytes()
        : null;
  }

  /** Says that the result is only tested for NULL, as Hive does with each key of an inner join. */
  public void skipText() {
    skipsText = true;
  }

  @Override
  boolean compute(VectorizedRowBatch batch) {
    BytesColumnVector out = (BytesColumnVector) batch.cols[getOutputColumnNum()];
    out.isRepeating = false;
    int[] rows = BatchKeys.rows(batch);
    markNulls(batch, rows, out);
    text = text == null ? new byte[0] : text;
    end = 0;
    for (int i = 0; !skipsText && i < batch.size; i++) {
      if (end > MOST_BYTES || !join(batch, rows[i], out)) {
        return false;
      }
    }
    return true;
  }

  private void markNulls(VectorizedRowBatch batch, int[] rows, ColumnVector out) {
    for (int i = 0; i < batch.size; i++) {
      out.isNull[rows[i]] = false;
    }
    for (int input : inputs) {
      ColumnVector in = batch.cols[input];
      for (int i = 0; separator == null && !in.noNulls && i < batch.size; i++) {
        out.isNull[rows[i]] |= in.isNull[in.isRepeating ? 0 : rows[i]];
        out.noNulls &= !out.isNull[rows[i]];
      }
    }
  }

  /** Gives up at bytes that are not UTF-8, which Hive replaces. */
  private boolean join(VectorizedRowBatch batch, int row, BytesColumnVector out) {
    int start = end;
    int joined = 0;
    for (int part = 0; part < columns.length; part++) {
      ColumnVector in = constants[part] == null ? batch.cols[columns[part]] : null;
      int index = in == null || in.isRepeating ? 0 : row;
      if (in != null && !in.noNulls && in.isNull[index]) {
        continue;
      }
      if (joined++ > 0 && separator != null) {
        append(separator, 0, separator.length);
      }
      if (in == null) {
        append(constants[part], 0, constants[part].length);
      } else if (bits[part] > 0) {
        int unused = Long.SIZE - bits[part];
        append(((LongColumnVector) in).vector[index] << unused >> unused);
      } else if (!append((BytesColumnVector) in, index)) {
        return false;
      }
    }
    out.setRef(row, text, start, end - start);
    return true;
  }

  private boolean append(BytesColumnVector in, int index) {
    int start = end;
    // Hive's readers may give an empty value no array.
    if (in.length[index] > 0) {
      append(in.vector[index], in.start[index], in.length[index]);
    }
    return Utf8.isWellFormed(text, start, end - start);
  }

  private void append(byte[] bytes, int start, int length) {
    reserve(length);
    System.arraycopy(bytes, start, text, end, length);
    end += length;
  }

  private void append(long value) {
    reserve(LONGEST_INTEGER);
    if (value < 0) {
      text[end++] = '-';
    }
    // Only a negative long holds every magnitude.
    long rest = -Math.abs(value);
    int digits = 1;
    for (long power = -10; digits < LONGEST_INTEGER - 1 && rest <= power; power *= 10) {
      digits++;
    }
    for (int at = end + digits - 1; at >= end; at--, rest /= 10) {
      text[at] = (byte) ('0' - rest % 10);
    }
    end += digits;
  }

  /** Earlier rows go on pointing into the old array. */
  private void reserve(int length) {
    if (length > text.length - end) {
      text = Arrays.copyOf(text, Math.max(Math.addExact(end, length), 2 * text.length));
    }
  }
}
