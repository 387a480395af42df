package io.hivebraid.cli.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.picture.SpeedUpPage;
import io.hivebraid.cli.rows.ResultRows;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResultTest {
  private final Result result = new Result("tpch/q1");

  @Test
  void aJoinWithWhichBothSidesAreWrongAlikeGivesNoTime() {
    run(result, Side.STOCK, JoinMethod.MERGE, 12, "right");
    run(result, Side.BRAID, JoinMethod.MERGE, 3, "right");
    run(result, Side.STOCK, JoinMethod.HASH, 2, "wrong");
    run(result, Side.BRAID, JoinMethod.HASH, 1, "wrong");

    assertThat(result.braidDiffers()).isFalse();
    assertThat(Summary.ratios(List.of(result), Side.STOCK, Side.BRAID)).containsExactly(4);
  }

  @Test
  void otherWrongRowsAreBraidsFault() {
    run(result, Side.STOCK, JoinMethod.MERGE, 1, "right");
    run(result, Side.STOCK, JoinMethod.HASH, 1, "wrong");
    run(result, Side.BRAID, JoinMethod.HASH, 1, "wrong in another way");

    assertThat(result.braidDiffers()).isTrue();
  }

  @Test
  void soAreTheSameWrongRowsWithAnotherJoin() {
    run(result, Side.STOCK, JoinMethod.MERGE, 1, "right");
    run(result, Side.STOCK, JoinMethod.HASH, 1, "wrong");
    run(result, Side.BRAID, JoinMethod.MERGE, 1, "wrong");

    assertThat(result.braidDiffers()).isTrue();
  }

  @Test
  void eachSuiteHasItsOwnMeanWhichSaysWhatItLeavesOut() throws IOException {
    List<Result> results =
        List.of(race("tpch/q1", 8, 1), race("q17", 3, 1), race("tpch/q2", 1, 2), race("q18", 9, 1));
    results.get(3).best(Side.STOCK).timedOut = true;
    Summary summary = new Summary(results);

    assertThat(summary.toString().replaceAll(" +", " "))
        .contains("| tpch | 2 | 2.00x | 0.50x |", "| correlated | 2 | 3.00x (of 1) | 3.00x |");
    assertThat(new SpeedUpPage(summary.speedUps()).render())
        .contains("tpch, Braid", ">2.00x<", ">1/2<", ">16x<")
        .doesNotContain("Spark");
  }

  private static Result race(String name, double stock, double braid) {
    Result race = new Result(name);
    run(race, Side.STOCK, JoinMethod.MERGE, stock, "right");
    run(race, Side.BRAID, JoinMethod.MERGE, braid, "right");
    return race;
  }

  private static void run(Result race, Side side, JoinMethod join, double seconds, String row) {
    Entrant entrant = new Entrant(side, join, Map.of(), "");
    entrant.seconds.add(seconds);
    race.entrants.add(entrant);
    race.compare(entrant, new ResultRows(List.of("c"), List.of(List.of(row))));
  }
}
