package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Ordering;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.Window;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Operators;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.ptf.PTFQueryInputDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;

/** Has a step compute the window functions that it sorts for, if Braid knows them all. */
final class RunWindowsOnColumns implements Transform {
  private final PlanningContext context;

  RunWindowsOnColumns(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return plan.withSteps(step -> step.operation() instanceof Sort ? convert(step) : step);
  }

  private Step convert(Step step) {
    Sort sort = (Sort) step.operation();
    Operator<?> root = step.stage().root();
    Operator<?> next = Operators.onlyChild(root);
    if (!(root instanceof SelectOperator) || !(next instanceof PTFOperator)) {
      return step;
    }
    PTFOperator window = (PTFOperator) next;
    try {
      Declined.unlessOn(context.settings, Settings.CELL_WINDOW);
      Declined.when(
          !(window.getConf().getFuncDef() instanceof WindowTableFunctionDef)
              || !(window.getConf().getFuncDef().getInput() instanceof PTFQueryInputDef)
              || Operators.tree(window).stream().skip(1).anyMatch(Operators::needsSortedRows),
          "a later operator shares its sort");
      return step.with(new Window(sort, window, context.stock.modes(), context.settings.conf()))
          .with(Ordering.NONE);
    } catch (Declined reason) {
      return step.with(sort.keepingHivesWindow(reason.getMessage()));
    }
  }
}
