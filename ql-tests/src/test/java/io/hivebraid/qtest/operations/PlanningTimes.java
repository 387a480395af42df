package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.junit.jupiter.api.Test;

/**
 * Prints the time that Braid adds to Hive's analysis: mvn verify -Ptimed -Dit.test=PlanningTimes
 */
class PlanningTimes {
  private static final int RUNS = Integer.getInteger("runs", 3);

  /** Listed before and after Braid, it is called at the start, the middle and the end. */
  public static final class Stopwatch extends AbstractSemanticAnalyzerHook {
    private static final List<Long> CALLS = new ArrayList<>();

    @Override
    public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext context, ASTNode tree) {
      CALLS.clear();
      CALLS.add(System.nanoTime());
      return tree;
    }

    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks) {
      CALLS.add(System.nanoTime());
    }

    static double seconds(int fromCall) {
      return (CALLS.get(fromCall + 1) - CALLS.get(fromCall)) / 1e9;
    }
  }

  @Test
  void measure() throws Exception {
    try (Shop shop = new Shop(Engine.TEZ)) {
      shop.session.set(
          "hive.semantic.analyzer.hook",
          "%s,io.hivebraid.BraidHook,%1$s".formatted(Stopwatch.class.getName()));
      shop.session.set(
          "hivevar:hive.optimize.correlation.mode", System.getProperty("mode", "cost"));
      shop.session.set("hivevar:hive.optimize.correlation.strict", true);
      // Hive's shared-work pass alone would take minutes, and would hand Braid a smaller plan.
      shop.session.set("hive.optimize.shared.work", false);
      print(shop, "10 joins", LargePlans.joins(10));
      print(shop, "UNION of 20", LargePlans.union(20));
      print(shop, "UNION of 200", LargePlans.union(200));
      print(shop, "100 joins", LargePlans.joins(100));
    }
  }

  private static void print(Shop shop, String name, String query) throws Exception {
    List<Double> hive = new ArrayList<>();
    List<Double> braid = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      assertThat(shop.plan(query)).contains("Braid Report").doesNotContain("stands aside");
      hive.add(Stopwatch.seconds(0));
      braid.add(Stopwatch.seconds(1));
    }
    System.out.printf("%-13s Hive %6.2f s, Braid %6.2f s%n", name, median(hive), median(braid));
  }

  private static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
