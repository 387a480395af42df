package io.hivebraid.correlation;

import io.hivebraid.cost.CostModel;
import io.hivebraid.plan.AggregateStep;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinStep;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SortStep;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Step;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.CellRowsDesc;
import io.hivebraid.runtime.step.SortOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Describes stages as fused steps, and decides which partial aggregates they do without. */
final class StepCompiler {
  private final Plan plan;
  private final HiveConf conf;
  private final CostModel costs;
  private final Names names;
  private final Map<List<Object>, FusedStep> compiled = new HashMap<>();

  StepCompiler(Plan plan, HiveConf conf, CostModel costs) {
    this.plan = plan;
    this.conf = conf;
    this.costs = costs;
    this.names = new Names(plan);
  }

  /**
   * The step for a stage.
   *
   * @param fused the stages that it runs with
   */
  FusedStep compile(Stage stage, Set<Stage> fused) throws Unsupported {
    List<Shuffle> internal = new ArrayList<>(stage.inputs());
    internal.removeIf(input -> !fused.contains(input.from()));
    List<Shuffle> filed = new ArrayList<>(stage.inputs());
    filed.removeIf(input -> !passesFile(input, fused));
    List<Object> key = Arrays.asList(stage, internal, filed);
    if (!compiled.containsKey(key)) {
      compiled.put(
          key,
          compileAnew(
              stage.step(),
              port -> Collections.disjoint(port, filed) && skipsPartial(port, internal)));
    }
    return compiled.get(key);
  }

  /** Whether rows come in an earlier job's file, which holds only what Hive would shuffle. */
  boolean passesFile(Shuffle shuffle, Collection<Stage> fused) {
    return plan.joinsStagesByFiles() && shuffle.comesFromOutside(fused);
  }

  private FusedStep compileAnew(Step step, Predicate<List<Shuffle>> skipsPartial)
      throws Unsupported {
    OrderRules.check(step, plan);
    if (step instanceof JoinStep) {
      return new JoinCompiler((JoinStep) step, names, conf)
          .compile(port -> skipsPartial.test(step.stage().inputs(port)));
    } else if (step instanceof SortStep) {
      return compileSort((SortStep) step);
    }
    AggregateStep aggregate = (AggregateStep) step;
    if (skipsPartial.test(step.stage().inputs())) {
      try {
        return new AggregateCompiler(aggregate, names, true).compile();
      } catch (Unsupported partialIsNeeded) {
        // It stays, and the step merges its results.
      }
    }
    return new AggregateCompiler(aggregate, names, false).compile();
  }

  /** Within a cell a partial aggregate saves nothing. Before the Mux it has to pay. */
  private boolean skipsPartial(List<Shuffle> port, List<Shuffle> internal) {
    return port.stream().allMatch(StepCompiler::endsInPartial)
        && (port.stream().anyMatch(internal::contains)
            || port.stream()
                .noneMatch(shuffle -> costs.partialAggregatePays((GroupByOperator) shuffle.tap())));
  }

  private static boolean endsInPartial(Shuffle shuffle) {
    Operator<?> tap = shuffle.tap();
    return Operators.isPartialAggregate(tap)
        && !((GroupByOperator) tap).getConf().isGroupingSetsPresent()
        && Operators.children(tap).size() == 1
        && Operators.parent(tap) != null
        && Operators.expressions(tap).stream().allMatch(Expressions::isRepeatable);
  }

  /** The stage's operators all stay, and get the rows as Hive's shuffle would give them. */
  private FusedStep compileSort(SortStep step) throws Unsupported {
    Shuffle first = step.stage().inputs().get(0);
    PortColumns port = new PortColumns(step.stage().inputs(), false);
    List<String> fields = new ArrayList<>(first.fields().keySet());
    int[] columns = new int[fields.size()];
    for (int i = 0; i < columns.length; i++) {
      String field = fields.get(i);
      columns[i] =
          port.addReceived(Expressions.column(field, first.fields().get(field).getTypeInfo()));
    }
    int[] keys = port.addKeys(step);
    CellRowsDesc desc =
        new CellRowsDesc(
            columns,
            new Schema(fields, port.schema().project(columns).types()),
            step.label() + " by " + names.of(step.keys(first), first.tap()));
    int[] sortKeys =
        IntStream.range(0, step.onlyRelays() ? 0 : first.desc().getKeyCols().size()).toArray();
    desc.setOrder(new SortOrder(sortKeys, first.desc().getOrder(), first.desc().getNullOrder()));
    desc.setRankLimit(RankLimits.of(step.stage(), fields));
    return FusedStep.above(step.stage().root(), desc, port.feeds(keys));
  }
}
