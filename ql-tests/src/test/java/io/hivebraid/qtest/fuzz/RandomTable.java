package io.hivebraid.qtest.fuzz;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A generated table with its data.
 *
 * @param lines the number of values in each field
 * @param copies how often each line is loaded; the copy's number replaces {@code #} in the values
 * @param partition the name of the partition column, or the empty string
 * @param storage the clauses that follow the columns in CREATE TABLE
 */
record RandomTable(
    String name,
    List<Field> fields,
    int lines,
    int copies,
    String partition,
    String storage,
    Statistics statistics) {
  static final String NULL = "~";

  /** What Hive gathers as the table is loaded. */
  enum Statistics {
    NONE,
    COLUMNS,
    HISTOGRAMS
  }

  /** One column and its values, as text. */
  record Field(String name, Kind kind, String type, List<String> values) {}

  long rows() {
    return (long) lines * copies;
  }

  /** The most rows that share one value of the column. */
  long fanout(String column) {
    Field field = fields.stream().filter(f -> f.name().equals(column)).findFirst().orElseThrow();
    return field.values().stream().collect(groupingBy(v -> v, counting())).entrySet().stream()
        .mapToLong(e -> e.getValue() * (e.getKey().contains("#") ? 1 : copies))
        .max()
        .orElse(0);
  }

  /** The statements that create and fill the table, with the wanted columns and its layout's. */
  List<String> script(Predicate<String> wanted) {
    List<Field> loaded = new ArrayList<>();
    for (Field field : fields) {
      boolean needed = wanted.test(field.name()) || storage.contains("(" + field.name() + ")");
      if (!field.name().equals(partition) && (needed || field == fields.get(0))) {
        loaded.add(field);
      }
    }
    String create = "CREATE TABLE " + name + " " + declare(loaded);
    List<Field> partitions = fields.stream().filter(f -> f.name().equals(partition)).toList();
    if (!partitions.isEmpty()) {
      create += " PARTITIONED BY " + declare(partitions);
      loaded.addAll(partitions);
    }
    create += " " + storage;
    if (lines == 0) {
      return List.of(create);
    }
    return List.of(
        "SET hive.stats.autogather=" + (statistics != Statistics.NONE),
        "SET hive.stats.kll.enable=" + (statistics == Statistics.HISTOGRAMS),
        create,
        insert(loaded));
  }

  private static String declare(List<Field> columns) {
    return columns.stream().map(f -> f.name() + " " + f.type()).collect(joining(", ", "(", ")"));
  }

  /** Parses delimited lines, which is far shorter to read and to compile than typed VALUES. */
  private String insert(List<Field> columns) {
    List<String> parsed = new ArrayList<>();
    for (Field field : columns) {
      String text = "nullif(f[%d], '%s')".formatted(parsed.size(), NULL);
      parsed.add(field.kind().parse(text, field.type()));
    }
    String data =
        IntStream.range(0, lines)
            .mapToObj(i -> columns.stream().map(f -> f.values().get(i)).collect(joining("|")))
            .collect(joining("', '", "'", "'"));
    String source = "(SELECT explode(array(" + data + ")) AS line) l";
    String line = "line";
    if (copies > 1) {
      source += " LATERAL VIEW posexplode(split(space(%d), ' ')) c AS n, x".formatted(copies - 1);
      line = "replace(line, '#', CAST(n + 10 AS STRING))";
    }
    return "INSERT INTO %s SELECT %s\nFROM (SELECT split(%s, '[|]') AS f FROM %s) r"
        .formatted(name, String.join(", ", parsed), line, source);
  }
}
