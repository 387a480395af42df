package io.hivebraid.qtest.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.qtest.fuzz.Generator.Case;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  private final Generator generator = new Generator(1, Engine.TEZ);
  private final List<Case> cases = IntStream.range(0, 1000).mapToObj(generator::draw).toList();

  @Test
  void caseDependsOnlyOnSeedAndIndex() {
    assertThat(new Generator(1, Engine.TEZ).draw(637)).isEqualTo(cases.get(637));
    assertThat(new Generator(2, Engine.TEZ).draw(637).query()).isNotEqualTo(cases.get(637).query());
    assertThat(new Generator(1, Engine.MR).draw(637).query().sql())
        .isEqualTo(cases.get(637).query().sql());
  }

  @Test
  void everyShapeIsDrawn() {
    assertThat(cases.stream().flatMap(c -> c.shapes().stream())).contains(Shape.values());
  }

  @Test
  void aboutOneFifthAreNearMisses() {
    assertThat(cases)
        .filteredOn(c -> c.shapes().stream().anyMatch(s -> s.name().startsWith("MISS_")))
        .hasSizeBetween(140, 240);
  }

  @Test
  void partitionColumnsComeInEveryFamily() {
    assertThat(
            cases.stream().flatMap(c -> c.schema().tables().stream()).map(RandomTable::partition))
        .containsAll(Kind.PARTITIONS.stream().map(Kind::columnName).toList());
  }

  @Test
  void reducerCountsRotate() {
    assertThat(generator.layouts(0)).extracting(Spread::reducers).startsWith(1).hasSize(3);
    assertThat(generator.layouts(1)).extracting(Spread::reducers).endsWith(1).hasSize(3);
  }

  @Test
  void tableScriptLeavesOutUnreadColumnsButKeepsItsLayout() {
    RandomTable table =
        new RandomTable(
            "t",
            List.of(
                new RandomTable.Field("a", Kind.INTEGER, "INT", List.of("1", RandomTable.NULL)),
                new RandomTable.Field("part", Kind.INTEGER, "INT", List.of("5", "6")),
                new RandomTable.Field("unread", Kind.STRING, "STRING", List.of("x", "y")),
                new RandomTable.Field("bucket", Kind.STRING, "STRING", List.of("p", ""))),
            2,
            1,
            "part",
            "CLUSTERED BY (bucket) INTO 2 BUCKETS",
            RandomTable.Statistics.NONE);
    List<String> script = table.script("a"::equals);
    assertThat(script.get(2))
        .isEqualTo(
            "CREATE TABLE t (a INT, bucket STRING) PARTITIONED BY (part INT)"
                + " CLUSTERED BY (bucket) INTO 2 BUCKETS");
    assertThat(script.get(3)).contains("array('1|p|5', '~||6')");
  }
}
