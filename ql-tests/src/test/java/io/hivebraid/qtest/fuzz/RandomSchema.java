package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Random tables with the same column names, and different types, data and layouts. */
record RandomSchema(
    RandomTable empty, RandomTable tiny, RandomTable large, List<RandomTable> ordinary) {
  /** A second integer column, so that a table can join itself on two different columns. */
  static final String QUANTITY = "f_quantity";

  /** Consecutive numbers take the families of partition columns in turn. */
  static RandomSchema random(Dice dice, int number) {
    String prefix = "t" + number + "_";
    Drawing drawing = new Drawing(dice);
    List<String> formats = dice.shuffled(List.of("ORC", "ORC", "PARQUET", "TEXTFILE"));

    return new RandomSchema(
        drawing.table(prefix + "empty", 0, 1, "", "STORED AS " + dice.pick(formats)),
        drawing.table(prefix + "tiny", dice.between(4, 9), 1, "", "STORED AS TEXTFILE"),
        // More rows than one vectorized batch holds.
        drawing.table(prefix + "large", 30, dice.between(36, 50), "", "STORED AS ORC"),
        List.of(
            drawing.ordinary(prefix + "plain", "", "STORED AS " + formats.get(0)),
            drawing.ordinary(prefix + "parquet", "", "STORED AS PARQUET"),
            drawing.ordinary(
                prefix + "parted", partition(2 * number), "STORED AS " + formats.get(1)),
            drawing.ordinary(prefix + "bucketed", "", drawing.buckets(formats.get(2))),
            drawing.ordinary(prefix + "orc", partition(2 * number + 1), "STORED AS ORC")));
  }

  private static String partition(int turn) {
    return Kind.PARTITIONS.get(turn % Kind.PARTITIONS.size()).columnName();
  }

  List<RandomTable> tables() {
    List<RandomTable> tables = new ArrayList<>(List.of(empty, tiny, large));
    tables.addAll(ordinary);
    return tables;
  }

  RandomTable pick(Dice dice) {
    if (dice.percent(2)) {
      return empty;
    }
    return dice.percent(20) ? dice.oneOf(tiny, large, large) : dice.pick(ordinary);
  }

  private record Drawing(Dice dice) {
    RandomTable ordinary(String name, String partition, String storage) {
      return table(name, dice.between(16, 36), 1, partition, storage);
    }

    String buckets(String format) {
      String column = dice.oneOf(Kind.INTEGER, Kind.INTEGER, Kind.STRING).columnName();
      String sorted = dice.percent(40) ? " SORTED BY (" + column + ")" : "";
      return "CLUSTERED BY (%s)%s INTO %d BUCKETS STORED AS %s"
              .formatted(column, sorted, dice.between(2, 4), format)
          + " TBLPROPERTIES ('bucketing_version'='%d')".formatted(dice.between(1, 2));
    }

    RandomTable table(String name, int lines, int copies, String partition, String storage) {
      List<RandomTable.Field> fields = new ArrayList<>();
      fields.add(field(QUANTITY, Kind.INTEGER, lines, copies));
      for (Kind kind : Kind.STORED) {
        fields.add(field(kind.columnName(), kind, lines, copies));
      }
      // The metastore takes 'a ' for 'a', and a folder's name is in the machine's character set.
      fields.stream()
          .filter(field -> field.name().equals(partition))
          .forEach(field -> field.values().replaceAll(v -> v.replaceAll("[^ -~]| $", "_")));
      // Whole rows repeat too, not only their keys.
      for (int line = 1; line < lines; line++) {
        if (dice.percent(8)) {
          for (RandomTable.Field field : fields) {
            field.values().set(line, field.values().get(line - 1));
          }
        }
      }
      return new RandomTable(
          name,
          fields,
          lines,
          copies,
          partition,
          storage,
          dice.oneOf(RandomTable.Statistics.values()));
    }

    private RandomTable.Field field(String name, Kind kind, int lines, int copies) {
      // Domains overlap only in part, so that outer joins pad and anti joins keep rows.
      List<String> samples = kind.samples();
      List<String> domain = samples.subList(0, Math.min(samples.size(), dice.between(5, 10)));
      domain = new ArrayList<>(dice.atMost(Math.max(2, domain.size() - 1), domain));
      domain.addAll(dice.atMost(dice.between(1, 2), kind.extremes()));
      int nulls = dice.oneOf(0, 10, 10, 25, 60);
      int hot = dice.oneOf(0, 0, 0, 50, 70);
      List<String> values = new ArrayList<>();
      for (int line = 0; line < lines; line++) {
        if (dice.percent(hot)) {
          values.add(domain.get(0));
        } else if (dice.percent(nulls)) {
          values.add(RandomTable.NULL);
        } else {
          values.add(copies > 1 && dice.percent(50) ? kind.numberedSample() : dice.pick(domain));
        }
      }
      return new RandomTable.Field(name, kind, dice.pick(kind.types()), values);
    }
  }
}
