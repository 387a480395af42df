package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.Join;
import io.hivebraid.plan.Rel;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.junit.jupiter.api.Test;

class PushFilterIntoJoinTest extends RuleTest {

  @Test
  void anInnerJoinTakesOverItsFilter() {
    assertThat(conditions(JoinDesc.INNER_JOIN, "size")).hasSize(1);
  }

  @Test
  void anOuterJoinDoesNot() {
    assertThat(conditions(JoinDesc.LEFT_OUTER_JOIN, "size")).isEmpty();
  }

  @Test
  void aVectorizedComparisonOfDoublesStaysAFilter() {
    hive.isVectorized = true;
    assertThat(conditions(JoinDesc.INNER_JOIN, "rent")).isEmpty();
  }

  private List<ExprNodeDesc> conditions(int type, String column) {
    Rel joined =
        sales().join(type, hive.scan("shops", 1000, "id", "size", "rent double"), "shop", "id");
    joined.filter(joined.call(new GenericUDFOPLessThan(), "qty", column)).output();
    return ((Join) firstStep(after(PushFilterIntoJoin.class)).operation()).conditions();
  }
}
