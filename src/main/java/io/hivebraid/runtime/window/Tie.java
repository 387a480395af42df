package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.FloatingCodec;
import io.hivebraid.runtime.codec.TimestampCodec;
import io.hivebraid.runtime.data.BytesColumn;
import io.hivebraid.runtime.data.Column;
import io.hivebraid.runtime.data.LongColumn;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.io.Text;

/** The ways in which Hive's windows decide that two values of an ORDER BY key are the same. */
public enum Tie {
  EXACT,
  /** Floating-point numbers, of which 0.0 and -0.0 are one. */
  ONE_ZERO,
  /** Timestamps, as seconds in a double. */
  SECONDS,
  /** Strings, once decoded as UTF-8. */
  DECODED,
  /** Strings, once decoded in the JVM's character set. */
  PLATFORM_DECODED,
  /** Strings, of which only the earlier has been decoded and encoded again. */
  RECODED;

  boolean holds(Column earlier, int earlierRow, Column later, int row) {
    boolean same = earlier.same(earlierRow, later, row);
    if (this == EXACT
        || same && this != RECODED
        || earlier.isNull(earlierRow)
        || later.isNull(row)) {
      return same;
    } else if (this == ONE_ZERO) {
      return FloatingCodec.decode(((LongColumn) earlier).get(earlierRow))
          == FloatingCodec.decode(((LongColumn) later).get(row));
    } else if (this == SECONDS) {
      return TimestampCodec.asDouble(earlier, earlierRow) == TimestampCodec.asDouble(later, row);
    }
    BytesColumn one = (BytesColumn) earlier;
    BytesColumn other = (BytesColumn) later;
    if (isAscii(one, earlierRow)) {
      return same;
    }
    Charset charset = this == PLATFORM_DECODED ? Charset.defaultCharset() : StandardCharsets.UTF_8;
    String text = new String(one.data(), one.start(earlierRow), one.length(earlierRow), charset);
    return this == RECODED
        ? new Text(text).compareTo(other.data(), other.start(row), other.length(row)) == 0
        : text.equals(new String(other.data(), other.start(row), other.length(row), charset));
  }

  private static boolean isAscii(BytesColumn column, int row) {
    int bits = 0;
    for (int i = column.start(row); i < column.start(row + 1); i++) {
      bits |= column.data()[i];
    }
    return bits >= 0;
  }
}
