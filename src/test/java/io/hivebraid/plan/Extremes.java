package io.hivebraid.plan;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;

/** The values of each primitive type at which two implementations are most likely to part. */
final class Extremes {
  static final List<TypeInfo> TYPES =
      TypeInfoUtils.getTypeInfosFromTypeString(
          "boolean,tinyint,smallint,int,bigint,float,double,decimal(4,2),decimal(9,0),"
              + "decimal(7,2),decimal(18,6),decimal(25,4),decimal(38,0),decimal(38,30),string,"
              + "varchar(5),varchar(20),char(3),char(6),binary,date,timestamp");

  private static final String INTEGERS =
      "0|1|-1|2|7|127|-128|32767|-32768|16777217|2147483647|-2147483648|9007199254740993"
          + "|9223372036854775807|-9223372036854775808";
  private static final String FLOATS =
      "0|-0.0|1|-1|0.1|2.5|-3.5|9.99|300|16777217|3e9|1e20|-1e20|3.4e38|4.9e-324"
          + "|1.7976931348623157e308|NaN|Infinity|-Infinity";
  private static final String TEXTS =
      "|a|a |A| |ab|abcdefgh| 12 |12|1e2|-0.5|false|no|%_\\|a\nb| a\nb|ßİé|\uFFFD|😀a|2020-02-30"
          + "|2020-02-29";
  private static final String DATES =
      "1970-01-01|1969-12-31|2020-02-29|2021-01-03|0001-01-01|1500-03-01|1582-10-10|9999-12-31";
  private static final String TIMES =
      "|1969-12-31 23:59:58.5|2020-02-29 00:00:00.000000001|2021-03-14 02:30:00"
          + "|1000-01-01 12:34:56.789|9999-12-31 23:59:59.999999999";

  private static final Map<TypeInfo, List<Object>> VALUES = new HashMap<>();

  private Extremes() {}

  static TypeInfo type(String name) {
    return TypeInfoUtils.getTypeInfoFromTypeString(name);
  }

  static ObjectInspector inspector(TypeInfo type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  /** Writables, after a NULL. */
  static List<Object> of(TypeInfo type) {
    return VALUES.computeIfAbsent(type, Extremes::list);
  }

  /** The writable that the text stands for; null if the type cannot hold it. */
  static Object parse(String text, TypeInfo type) {
    ObjectInspector from = PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    return ObjectInspectorConverters.getConverter(from, inspector(type)).convert(text);
  }

  private static List<Object> list(TypeInfo type) {
    List<Object> values = new ArrayList<>();
    for (String text : texts((PrimitiveTypeInfo) type).split("\\|")) {
      values.add(parse(text, type));
    }
    if (type.equals(TypeInfoFactory.stringTypeInfo)) {
      // A file in another encoding puts bytes that are not UTF-8 into a STRING.
      values.add(new Text("café £1".getBytes(StandardCharsets.ISO_8859_1)));
    }
    // By their text, since a writable 0.0 equals -0.0.
    Set<String> seen = new HashSet<>();
    values.removeIf(value -> value == null || !seen.add(value.toString()));
    values.add(0, null);
    return values;
  }

  private static String texts(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> "true|false";
      case BYTE, SHORT, INT, LONG -> INTEGERS;
      case FLOAT, DOUBLE -> FLOATS;
      case DECIMAL -> decimals((DecimalTypeInfo) type);
      case DATE -> DATES;
      case TIMESTAMP -> DATES + TIMES;
      default -> TEXTS;
    };
  }

  private static String decimals(DecimalTypeInfo type) {
    BigDecimal least = BigDecimal.ONE.movePointLeft(type.scale());
    BigDecimal most = BigDecimal.TEN.pow(type.precision() - type.scale()).subtract(least);
    return "0|1|-1|3|0.5|-2.5|19.5|7.25|128|3000000000|%1$s|-%1$s|%2$s|-%2$s"
        .formatted(least.toPlainString(), most.toPlainString());
  }
}
