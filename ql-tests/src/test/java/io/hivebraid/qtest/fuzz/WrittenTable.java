package io.hivebraid.qtest.fuzz;

import java.util.List;

/** A table that a query writes. */
enum WrittenTable {
  OUT_TEXT("(a STRING, b STRING, c STRING)"),
  OUT_ORC("(a STRING, b STRING, c STRING) STORED AS ORC"),
  OUT_PARTITIONED("(a STRING, b STRING) PARTITIONED BY (c STRING)"),
  OUT_BUCKETED("(a STRING, b STRING, c STRING) CLUSTERED BY (a) SORTED BY (a) INTO 3 BUCKETS"),
  /** The query itself creates it, with columns of any type. */
  OUT_CREATED("");

  static final List<WrittenTable> EXISTING =
      List.of(OUT_TEXT, OUT_ORC, OUT_PARTITIONED, OUT_BUCKETED);

  private final String definition;

  WrittenTable(String definition) {
    this.definition = definition;
  }

  List<String> setUp() {
    return this == OUT_CREATED ? List.of() : List.of("CREATE TABLE " + this + " " + definition);
  }

  /** A query for what was written, with the bucket of each row where that is promised. */
  String read() {
    String bucket =
        this == OUT_BUCKETED ? ", regexp_extract(INPUT__FILE__NAME, '/(0+[0-9])_')" : "";
    return "SELECT *" + bucket + " FROM " + this;
  }
}
