package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.cost.CostModel;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Step;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.PlanBuilder;
import io.hivebraid.plan.Rel;
import io.hivebraid.validate.Validator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A small plan, and the rules up to the one under test. */
abstract class RuleTest {
  static final long LARGE = 10_000_000;

  final Map<String, String> variables = new HashMap<>();
  PlanBuilder hive = new PlanBuilder(EngineTraits.TEZ);

  Rel sales() {
    return hive.scan("sales", LARGE, "shop", "item", "qty", "price decimal(9,2)");
  }

  Rel shops() {
    return hive.scan("shops", LARGE / 10, "id", "size", "since");
  }

  /** Makes every legal rewrite. */
  void always() {
    variables.put(Settings.MODE, "always");
  }

  /** The plan after a rule and those before it. */
  PhysicalPlan after(Class<? extends Transform> last) {
    Plan stock = hive.build();
    Settings settings = new Settings(hive.conf, variables);
    PhysicalPlan plan = new PhysicalPlan(stock);
    for (Transform rule :
        Transforms.rules(new PlanningContext(stock, settings, new CostModel(stock, settings)))) {
      plan = rule.apply(plan);
      if (last.isInstance(rule)) {
        return plan;
      }
    }
    throw new IllegalArgumentException(last + " is not in the list");
  }

  /** The plan after all rules, which the validator has to accept. */
  PhysicalPlan finished() {
    Plan stock = hive.build();
    Settings settings = new Settings(hive.conf, variables);
    PhysicalPlan plan = Transforms.plan(stock, settings, new CostModel(stock, settings));
    Validator.check(plan);
    return plan;
  }

  static Step firstStep(PhysicalPlan plan) {
    return plan.fusions().get(0).steps().get(0);
  }

  /** The number of steps in each fusion. */
  static List<Integer> shape(PhysicalPlan plan) {
    return plan.fusions().stream().map(fusion -> fusion.steps().size()).toList();
  }

  /** Why stages are left to Hive, and why findings are declined. */
  static String reasons(PhysicalPlan plan) {
    return Stream.concat(
            plan.stock().stages().stream().map(plan::whyKept),
            plan.findings().stream().map(Finding::declined))
        .filter(Objects::nonNull)
        .map(Declined::getMessage)
        .collect(Collectors.joining("; "));
  }
}
