package io.hivebraid.engine.lower;

import com.google.common.collect.Lists;
import io.hivebraid.compat.Descs;
import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.AggregateCall;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.Parallelism;
import io.hivebraid.physical.PartialAggregate;
import io.hivebraid.physical.Round;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Spread;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.TwoRounds;
import io.hivebraid.physical.Window;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Reducer;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.runtime.aggregate.Call;
import io.hivebraid.runtime.aggregate.CellAggregateDesc;
import io.hivebraid.runtime.aggregate.DistinctCopies;
import io.hivebraid.runtime.aggregate.PartialAggregateDesc;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.join.CellJoinDesc;
import io.hivebraid.runtime.join.JoinLink;
import io.hivebraid.runtime.multiway.GridRouter;
import io.hivebraid.runtime.operator.Cells;
import io.hivebraid.runtime.operator.HashRouter;
import io.hivebraid.runtime.operator.Router;
import io.hivebraid.runtime.skew.HotKeys;
import io.hivebraid.runtime.skew.SpreadRouter;
import io.hivebraid.runtime.step.CellRowsDesc;
import io.hivebraid.runtime.step.LeadersDesc;
import io.hivebraid.runtime.step.Reduction;
import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Makes the descriptors of steps and the routers of their inputs. It decides nothing. */
public final class Lowering {
  private final Plan plan;
  private final HiveConf conf;
  private final Names names;

  public Lowering(Plan plan, HiveConf conf) {
    this.plan = plan;
    this.conf = conf;
    this.names = new Names(plan);
  }

  public static Cells cells(Parallelism size) {
    return new Cells(size.cells, size.most);
  }

  public StepDesc descriptor(Step step, Fusion fusion) {
    Operation operation = step.operation();
    StepDesc desc;
    if (operation instanceof Join) {
      Join join = (Join) operation;
      Spread spread = step.partitioning().spread();
      HotKeys hotKeys = spread == null ? null : spread.layOut(fusion.parallelism());
      List<JoinLink> links = new JoinLinks(join, hotKeys, plan.modes(), conf).all();
      desc = new CellJoinDesc(links, join.output(), keyText(join.reducer()));
    } else if (operation instanceof Aggregate) {
      desc = aggregate((Aggregate) operation);
    } else if (operation instanceof TwoRounds) {
      desc = round((TwoRounds) operation, ((TwoRounds) operation).merge());
    } else if (operation instanceof Sort) {
      desc = sort((Sort) operation);
    } else if (operation instanceof Window) {
      desc = ((Window) operation).describe(keyText(((Window) operation).reducer()));
    } else {
      desc = ((MultiwayJoin) operation).describe();
    }
    desc.setRankLimit(operation.rankLimit());
    desc.setTopRows(step.topRows());
    if (!step.ordering().isNone()) {
      desc.setOrder(step.ordering().toSortOrder());
    }
    return desc;
  }

  public Router router(MuxInput input, Fusion fusion) {
    Spread spread = input.spread();
    if (spread != null) {
      StepInput reader = input.readers().get(0);
      return new SpreadRouter(
          spread.layOut(fusion.parallelism()),
          reader.port(),
          input.routedBy(),
          Arrays.stream(spread.required()).map(reader::key).toArray(),
          spread.spreadBy(reader));
    }
    return input.gridJoin() == null
        ? new HashRouter(input.routedBy())
        : new GridRouter(input.gridJoin().grid(), input.readers().get(0).port(), input.routedBy());
  }

  private String keyText(Reducer reducer) {
    Shuffle first = reducer.stage().inputs(0).get(0);
    return names.of(reducer.keys(first), first.source());
  }

  private StepDesc sort(Sort sort) {
    String summary = sort.reducer().label() + " by " + keyText(sort.reducer());
    return new CellRowsDesc(sort.columns(), sort.output(), summary, sort.whyHivesWindow());
  }

  private StepDesc aggregate(Aggregate aggregate) {
    StepInput first = aggregate.inputs().get(0);
    return new CellAggregateDesc(
        aggregate.input(),
        aggregate.groupKeys(),
        Lists.transform(aggregate.calls(), Lowering::call),
        aggregate.output(),
        names.of(first.columns(aggregate.groupKeys()), first.source()),
        Lists.transform(aggregate.calls(), call -> text(call, first.source())));
  }

  /** The steps on the cells of the first of two shuffles. */
  public List<StepDesc> early(TwoRounds rounds) {
    return rounds.early().stream().map(round -> round(rounds, round)).collect(Collectors.toList());
  }

  private StepDesc round(TwoRounds rounds, Round round) {
    boolean isFirst = round == rounds.early().get(0);
    Operator<?> source =
        isFirst || rounds.early().size() == 1
            ? rounds.inputs().get(0).source()
            : Operators.parent(rounds.lastReplaced());
    Operator<?> group = isFirst ? rounds.aggregate().lastReplaced() : rounds.lastReplaced();
    Schema output = isFirst ? rounds.aggregate().output() : rounds.output();
    int keys = output.size() - round.calls.size();
    return new CellAggregateDesc(
        round.input,
        round.keys(),
        Lists.transform(round.calls, Lowering::call),
        round.output,
        names.of(output.columns().subList(0, keys), group),
        Lists.transform(round.calls, call -> text(call, source)));
  }

  /** What a Mux does to its rows first; null if nothing. */
  public Reduction reduction(MuxInput input, Fusion fusion) {
    if (fusion.twoRounds() != null && fusion.twoRounds().copies() != null) {
      return new DistinctCopies(input.types(), fusion.twoRounds().copies());
    }
    Window ranked = input.rankedBy();
    if (ranked != null) {
      return new LeadersDesc(
          input.types(), ranked.inputOrdering().toSortOrder(), ranked.rankLimit());
    }
    return input.partial() == null ? null : descriptor(input.partial());
  }

  private PartialAggregateDesc descriptor(PartialAggregate partial) {
    List<Call> calls = Lists.transform(partial.calls(), Lowering::call);
    Operator<?> source = Operators.parent(partial.operator());
    List<ExprNodeDesc> keys = new ArrayList<>(Descs.keys(partial.operator().getConf()));
    String sets = "";
    if (partial.setPosition() >= 0) {
      keys.remove(partial.setPosition());
      sets = " in " + partial.sets().length + " grouping sets";
    }
    String functions =
        partial.calls().stream().map(call -> text(call, source)).collect(Collectors.joining(", "));
    return new PartialAggregateDesc(
        partial.input(),
        partial.keys(),
        partial.setPosition(),
        partial.sets(),
        calls,
        partial.output(),
        (calls.isEmpty() ? "distinct " : functions + " by ") + names.of(keys, source) + sets);
  }

  private String text(AggregateCall call, Operator<?> source) {
    return call.last().getGenericUDAFName()
        + (call.last().getDistinct() ? "(DISTINCT " : "(")
        + names.of(call.sources(), source)
        + ")";
  }

  private static Call call(AggregateCall planned) {
    Call call =
        new Call(planned.kind(), copy(planned.first(), planned.arguments()), planned.result());
    if (planned.last() != planned.first()) {
      call.finishWith(copy(planned.last(), Collections.emptyList()));
    }
    return call;
  }

  private static AggregationDesc copy(AggregationDesc call, List<ExprNodeDesc> arguments) {
    return Descs.aggregation(
        call.getGenericUDAFName(),
        Aggregations.copyEvaluator(call),
        arguments,
        call.getDistinct(),
        call.getMode());
  }
}
