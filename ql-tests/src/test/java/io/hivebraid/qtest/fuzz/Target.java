package io.hivebraid.qtest.fuzz;

/** A table of three string columns that a query writes. */
enum Target {
  OUT_TEXT("(a STRING, b STRING, c STRING)"),
  OUT_ORC("(a STRING, b STRING, c STRING) STORED AS ORC"),
  OUT_PARTITIONED("(a STRING, b STRING) PARTITIONED BY (c STRING)"),
  OUT_BUCKETED("(a STRING, b STRING, c STRING) CLUSTERED BY (a) SORTED BY (a) INTO 3 BUCKETS");

  private final String definition;

  Target(String definition) {
    this.definition = definition;
  }

  String create() {
    return "CREATE TABLE " + this + " " + definition;
  }

  /** A query for what was written, with the bucket of each row where that is promised. */
  String read() {
    String bucket =
        this == OUT_BUCKETED ? ", regexp_extract(INPUT__FILE__NAME, '/(0+[0-9])_')" : "";
    return "SELECT a, b, c" + bucket + " FROM " + this;
  }
}
