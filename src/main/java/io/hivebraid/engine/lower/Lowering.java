package io.hivebraid.engine.lower;

import io.hivebraid.physical.Aggregate;
import io.hivebraid.physical.AggregateCall;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.MultiwayJoin;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.PartialAggregate;
import io.hivebraid.physical.Sort;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Reducer;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.runtime.aggregate.Call;
import io.hivebraid.runtime.aggregate.CellAggregateDesc;
import io.hivebraid.runtime.aggregate.PartialAggregateDesc;
import io.hivebraid.runtime.join.CellJoinDesc;
import io.hivebraid.runtime.join.JoinLink;
import io.hivebraid.runtime.multiway.GridRouter;
import io.hivebraid.runtime.operator.HashRouter;
import io.hivebraid.runtime.operator.Router;
import io.hivebraid.runtime.step.CellRowsDesc;
import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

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

  public StepDesc descriptor(Step step) {
    Operation operation = step.operation();
    StepDesc desc;
    if (operation instanceof Join) {
      Join join = (Join) operation;
      List<JoinLink> links = new JoinLinks(join, plan.modes(), conf).all();
      desc = new CellJoinDesc(links, join.output(), keyText(join.reducer()));
    } else if (operation instanceof Aggregate) {
      desc = aggregate((Aggregate) operation);
    } else if (operation instanceof Sort) {
      desc = sort((Sort) operation);
    } else {
      desc = ((MultiwayJoin) operation).describe();
    }
    if (!step.ordering().isNone()) {
      desc.setOrder(step.ordering().toSortOrder());
    }
    return desc;
  }

  public Router router(MuxInput input) {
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
    StepDesc desc = new CellRowsDesc(sort.columns(), sort.output(), summary);
    desc.setRankLimit(sort.rankLimit());
    return desc;
  }

  private StepDesc aggregate(Aggregate aggregate) {
    StepInput first = aggregate.inputs().get(0);
    List<Call> calls = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (AggregateCall each : aggregate.calls()) {
      TypeInfo result = aggregate.output().types().get(aggregate.outputKeys() + calls.size());
      Call call = new Call(each.kind(), copy(each.first(), each.arguments()), result);
      if (each.last() != each.first()) {
        call.finishWith(copy(each.last(), Collections.emptyList()));
      }
      calls.add(call);
      texts.add(text(each, first.source()));
    }
    return new CellAggregateDesc(
        aggregate.input(),
        aggregate.groupKeys(),
        calls,
        aggregate.output(),
        names.of(first.columns(aggregate.groupKeys()), first.source()),
        texts);
  }

  /** The descriptor of the partial aggregate that a Mux runs. */
  public PartialAggregateDesc descriptor(PartialAggregate partial) {
    List<Call> calls = new ArrayList<>();
    for (AggregateCall each : partial.calls()) {
      calls.add(
          new Call(
              each.kind(), copy(each.first(), each.arguments()), partial.result(calls.size())));
    }
    Operator<?> source = Operators.parent(partial.operator());
    List<ExprNodeDesc> keys = new ArrayList<>(partial.operator().getConf().getKeys());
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

  private static AggregationDesc copy(AggregationDesc call, List<ExprNodeDesc> arguments) {
    return new AggregationDesc(
        call.getGenericUDAFName(),
        Aggregations.copyEvaluator(call),
        new ArrayList<>(arguments),
        call.getDistinct(),
        call.getMode());
  }
}
