package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Window;
import java.util.List;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMkCollectionEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank;
import org.junit.jupiter.api.Test;

class RunWindowsOnColumnsTest extends RuleTest {
  @Test
  void aRankRunsOnColumns() {
    assertThat(operation(new GenericUDAFRank.GenericUDAFRankEvaluator()))
        .isInstanceOf(Window.class);
  }

  @Test
  void anotherFunctionKeepsHivesEvaluator() {
    Sort sort = (Sort) operation(new GenericUDAFMkCollectionEvaluator());
    assertThat(sort.whyHivesWindow()).contains("Hive's own evaluator");
  }

  @Test
  void theSwitchKeepsHivesWindow() {
    variables.put(Settings.CELL_WINDOW, "false");
    Sort sort = (Sort) operation(new GenericUDAFRank.GenericUDAFRankEvaluator());
    assertThat(sort.whyHivesWindow()).contains(Settings.CELL_WINDOW);
  }

  private Operation operation(GenericUDAFEvaluator function) {
    sales().window(function, List.of("shop"), "qty").select("place", "item").output();
    return firstStep(finished()).operation();
  }
}
