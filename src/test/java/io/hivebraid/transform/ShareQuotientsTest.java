package io.hivebraid.transform;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.physical.FollowerEdits;
import io.hivebraid.plan.Rel;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPDivide;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.junit.jupiter.api.Test;

class ShareQuotientsTest extends RuleTest {

  @Test
  void aQuotientInAFilterAndAProjectionIsComputedOnce() {
    FollowerEdits edits = edits("max_price");
    assertThat(edits.projections().values())
        .singleElement()
        .satisfies(columns -> assertThat(columns).containsKey("_quotient0"));
    assertThat(edits.expressions().values())
        .hasSize(2)
        .allMatch(values -> values.get(0).getExprString().contains("_quotient0"));
  }

  @Test
  void twoDifferentQuotientsAreLeftAlone() {
    assertThat(edits("shop").projections()).isEmpty();
  }

  private FollowerEdits edits(String dividend) {
    Rel groups = sales().groupBy(List.of("shop"), "max price", "count price");
    ExprNodeDesc tested = groups.call(new GenericUDFOPDivide(), "max_price", "count_price");
    groups
        .filter(groups.call(new GenericUDFOPNotNull(), tested))
        .select(Map.of("mean", groups.call(new GenericUDFOPDivide(), dividend, "count_price")))
        .output();
    return firstStep(after(ShareQuotients.class)).edits();
  }
}
