package io.hivebraid.runtime.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** Extreme and ordinary values of each of Hive's types, as Java objects. */
public final class Samples {
  private static final List<String> TEXTS =
      List.of(
          "",
          " ",
          "a",
          "a ",
          "a\0",
          "a\1",
          "ab",
          "b",
          "\u00e9t\u00e9",
          "\uffff",
          "\ud83d\ude00",
          "a long text, 1",
          "a long text, 2");

  private Samples() {}

  public static ObjectInspector inspector(TypeInfo type) {
    return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type);
  }

  /** The values, of which the first is NULL. */
  public static List<Object> of(TypeInfo type) {
    List<Object> values = new ArrayList<>();
    values.add(null);
    if (type instanceof ListTypeInfo list) {
      List<Object> elements = of(list.getListElementTypeInfo());
      values.add(List.of());
      for (Object element : elements) {
        values.add(Collections.singletonList(element));
        values.add(Arrays.asList(elements.get(1), element));
      }
    } else if (type instanceof MapTypeInfo map) {
      List<Object> keys = of(map.getMapKeyTypeInfo());
      values.add(Map.of());
      for (Object value : of(map.getMapValueTypeInfo())) {
        Map<Object, Object> two = new LinkedHashMap<>();
        two.put(keys.get(4), value);
        two.put(keys.get(2), null);
        values.add(two);
        values.add(Collections.singletonMap(keys.get(4), value));
      }
    } else if (type instanceof StructTypeInfo struct) {
      List<TypeInfo> fields = struct.getAllStructFieldTypeInfos();
      for (Object first : of(fields.get(0)).subList(0, 3)) {
        of(fields.get(1)).forEach(second -> values.add(Arrays.asList(first, second)));
      }
    } else if (type instanceof UnionTypeInfo union) {
      for (byte tag = 0; tag < union.getAllUnionObjectTypeInfos().size(); tag++) {
        for (Object value : of(union.getAllUnionObjectTypeInfos().get(tag))) {
          values.add(new StandardUnion(tag, value));
        }
      }
    } else {
      primitives((PrimitiveTypeInfo) type).forEach(values::add);
    }
    return values;
  }

  private static Stream<?> primitives(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> Stream.of(true, false);
      case BYTE -> Stream.of(-128, -1, 0, 1, 127).map(Integer::byteValue);
      case SHORT -> Stream.of(-32768, -1, 0, 256, 32767).map(Integer::shortValue);
      case INT -> Stream.of(Integer.MIN_VALUE, -1, 0, 1, Integer.MAX_VALUE);
      case LONG -> Stream.of(Long.MIN_VALUE, -1L, 0L, 1L << 32, Long.MAX_VALUE);
      case FLOAT -> doubles(Float.MIN_VALUE, Float.MAX_VALUE).map(Double::floatValue);
      case DOUBLE -> doubles(Double.MIN_VALUE, Double.MAX_VALUE);
      case DECIMAL -> decimals((DecimalTypeInfo) type);
      case STRING -> TEXTS.stream();
      case VARCHAR -> TEXTS.stream().map(text -> new HiveVarchar(text, length(type)));
      // Hive strips a NUL from the end of a CHAR key in row mode, and keeps it in vector mode.
      case CHAR ->
          TEXTS.stream()
              .filter(text -> !text.endsWith("\0"))
              .map(text -> new HiveChar(text, length(type)));
      case BINARY ->
          Stream.of(new byte[0], new byte[1], new byte[2], new byte[] {1}, new byte[] {-1, 0});
      case DATE ->
          Stream.of("0001-01-01", "1582-10-10", "1969-12-31", "1970-01-01", "9999-12-31")
              .map(Date::valueOf);
      case TIMESTAMP ->
          Stream.of(
                  "0001-01-01 00:00:00",
                  "1969-12-31 23:59:59",
                  "1969-12-31 23:59:59.999999999",
                  "1970-01-01 00:00:00",
                  "1970-01-01 00:00:00.000000001",
                  "2038-01-19 03:14:08.5",
                  "9999-12-31 23:59:59.999999999")
              .map(Timestamp::valueOf);
      case TIMESTAMPLOCALTZ ->
          Stream.of(-1L << 32, -1L, 0L, 1L << 33)
              .map(second -> new TimestampTZ(second, 7, ZoneOffset.UTC));
      case INTERVAL_YEAR_MONTH ->
          Stream.of(-Integer.MAX_VALUE, -1, 0, 13).map(HiveIntervalYearMonth::new);
      case INTERVAL_DAY_TIME ->
          Stream.of(
              new HiveIntervalDayTime(-1L << 40, -5),
              new HiveIntervalDayTime(0, -1),
              new HiveIntervalDayTime(0, 0),
              new HiveIntervalDayTime(1, 999_999_999));
      default -> Stream.empty();
    };
  }

  private static int length(TypeInfo type) {
    return ((BaseCharTypeInfo) type).getLength();
  }

  private static Stream<Double> doubles(double least, double most) {
    return Stream.of(
        Double.NEGATIVE_INFINITY,
        -most,
        -least,
        -0.0,
        0.0,
        least,
        0.1,
        most,
        Double.POSITIVE_INFINITY,
        Double.NaN);
  }

  private static Stream<HiveDecimal> decimals(DecimalTypeInfo type) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger one = BigInteger.ONE;
    return Stream.of(
            BigInteger.ZERO,
            one,
            BigInteger.TEN,
            BigInteger.TEN.pow(18),
            one.shiftLeft(63),
            one.shiftLeft(64),
            limit.subtract(one))
        .filter(digits -> digits.compareTo(limit) < 0)
        .flatMap(digits -> Stream.of(digits, digits.negate()))
        .map(digits -> HiveDecimal.create(new BigDecimal(digits, type.scale())));
  }
}
