package io.hivebraid.qtest.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A family of Hive types, and the values drawn for it.
 *
 * <p>Each table picks its own member of the family, so joins meet different lengths and scales.
 * Some values do not fit the narrow members, which cut, round or null them. Doubles are multiples
 * of a quarter, so their sums are exact in any order.
 */
enum Kind {
  INTEGER("BIGINT|INT|INT|INT|SMALLINT|TINYINT", "1|2|0|-1|3|7|300|5000000000|-128|65537", "#"),
  STRING("STRING", "a|b||ab|a |é|A|1|abcdefghijklmnopqrstuvwxyz| b", "s#"),
  CHAR("CHAR(6)|CHAR(6)|CHAR(3)", "a|b|ab|a |abcde||é|abc|A| b", "s#"),
  VARCHAR("VARCHAR(8)|VARCHAR(8)|VARCHAR(3)", "a|b|ab|a |abcde||é|abc|A| b", "s#"),
  DECIMAL(
      "DECIMAL(9,3)|DECIMAL(9,3)|DECIMAL(5,1)|DECIMAL(18,2)",
      "1|2.0|0|1.5|-1|1.504|3.00|-0.25|999.9|7",
      "#.5"),
  WIDE_DECIMAL(
      "DECIMAL(30,8)|DECIMAL(30,8)|DECIMAL(25,4)",
      "1|2.0|12345678901234567890.1234|0|1.5|-12345678901234567890|1.50000001|-1|3|0.0001",
      "98765432109876543#.25"),
  DATE(
      "DATE",
      "2020-02-29|1970-01-01|1969-12-31|2020-03-01|2001-09-09|2038-01-20|1900-01-01|2020-01-01"
          + "|9999-01-01|1999-12-31",
      "20#-06-15"),
  TIMESTAMP(
      "TIMESTAMP",
      "2020-02-29 00:00:00|1970-01-01 00:00:00|2020-02-29 00:00:00.000000001"
          + "|1969-12-31 23:59:58.5|2020-02-29 00:00:00.001|2038-01-20 03:14:08"
          + "|2001-09-09 01:46:40.123456789|1950-01-01 12:00:00|2020-03-01 00:00:00"
          + "|1999-12-31 23:59:59",
      "2021-06-15 10:#:00.25"),
  BOOLEAN("BOOLEAN", "true|false", "true"),
  BINARY("BINARY", "a|b|ab|a |é|A|abc|1|abcdefghijklmnopq| b", "s#"),
  DOUBLE("DOUBLE|DOUBLE|FLOAT", "1|0.5|0|-2.25|100|3.75|-1|2|1024.5|7", "#.25"),
  ARRAY("ARRAY<STRING>", "a|a:b|b:b:c|c:a|é|1:2:3:4|b|a:a", "a:#"),
  MAP("MAP<STRING,STRING>", "a=1|a=2|b=1|a=x|c=é|b=", "a=#"),
  STRUCT("STRUCT<n:INT,s:STRING>", "1:a|2:b|1:b|x:c|3|0:é", "#:a"),
  /** Floating-point numbers that no arithmetic keeps exact, so that they are never summed. */
  INEXACT(
      "DOUBLE|FLOAT|FLOAT", "0.1|9.99|1.1|-2.7|16777217|3e9|1e20|-1e20|Infinity|-Infinity", "#.1"),
  /** With NaN and -0.0, over which Hive's order and groups vary. Only carried and converted. */
  UNORDERED("DOUBLE|FLOAT", "NaN|-0.0|0|0.3|1|-1.5|NaN|2|Infinity|4.9e-324", "#.3"),
  /** The types that no table here holds: intervals and timestamps with a time zone. */
  DERIVED("", "", ""),
  /** Any other value, inside further arrays, maps, structs and unions. */
  WRAPPED("", "", "");

  /** The families of which every table has a column. */
  static final List<Kind> STORED = Arrays.stream(values()).filter(Kind::isStored).toList();

  /** The families that Braid must accept as keys. */
  static final List<Kind> KEYS = STORED.stream().filter(Kind::isKey).toList();

  /** The families that a partition column can have. */
  static final List<Kind> PARTITIONS = STORED.stream().filter(Kind::isOrdered).toList();

  private final String types;
  private final String samples;
  private final String numberedSample;

  Kind(String types, String samples, String numberedSample) {
    this.types = types;
    this.samples = samples;
    this.numberedSample = numberedSample;
  }

  /** The member types; the first holds every sample. */
  List<String> types() {
    return List.of(types.split("\\|"));
  }

  List<String> samples() {
    return List.of(samples.split("\\|", -1));
  }

  /** Limits of the member types, and values that casts are likely to treat unevenly. */
  List<String> extremes() {
    String values =
        switch (this) {
          case INTEGER ->
              "127|-32768|2147483647|-2147483648|9223372036854775807|-9223372036854775808";
          case STRING, CHAR, VARCHAR -> " 12 |12|1e2|-0.5|no|false|2020-02-30|😀a";
          case DECIMAL -> "9999.9|-999999.999|9999999999999999.99|0.001|19.5";
          case WIDE_DECIMAL ->
              "9999999999999999999999.99999999|-999999999999999999999.9999|0.00000001";
          case DATE -> "0001-01-01|1582-10-04|9999-12-31";
          case TIMESTAMP ->
              "0001-01-01 00:00:00|1500-03-01 12:00:00.5|9999-12-31 23:59:59.999999999";
          default -> samples;
        };
    return List.of(values.split("\\|"));
  }

  /** A value in which two digits replace the {@code #}, for tables with many distinct keys. */
  String numberedSample() {
    return numberedSample;
  }

  String columnName() {
    return "f_" + name().toLowerCase(Locale.ROOT);
  }

  boolean isStored() {
    return !types.isEmpty();
  }

  boolean isNested() {
    return this == ARRAY || this == MAP || this == STRUCT || this == WRAPPED;
  }

  boolean isKey() {
    return !isNested() && this != DOUBLE && this != INEXACT && this != UNORDERED;
  }

  /** Whether Hive can sort on it everywhere, window frames included. */
  boolean isOrdered() {
    return !isNested() && this != BINARY && this != DERIVED && this != UNORDERED;
  }

  boolean isNumeric() {
    return this == INTEGER || this == DECIMAL || this == WIDE_DECIMAL || this == DOUBLE;
  }

  /** Another family that joins and unions with this one through an implicit conversion. */
  Kind relative() {
    return switch (this) {
      case INTEGER, WIDE_DECIMAL -> DECIMAL;
      case DECIMAL -> WIDE_DECIMAL;
      case STRING -> VARCHAR;
      case CHAR, VARCHAR -> STRING;
      default -> this;
    };
  }

  /** The expression that turns a sample, given as a string expression, into the type. */
  String parse(String text, String type) {
    return switch (this) {
      case ARRAY -> "split(%s, ':')".formatted(text);
      case MAP -> "if(%1$s IS NULL, NULL, str_to_map(%1$s, ':', '='))".formatted(text);
      case STRUCT ->
          ("if(%1$s IS NULL, NULL, named_struct('n', CAST(split(%1$s, ':')[0] AS INT),"
                  + " 's', split(%1$s, ':')[1]))")
              .formatted(text);
      default -> "CAST(%s AS %s)".formatted(text, type);
    };
  }
}
