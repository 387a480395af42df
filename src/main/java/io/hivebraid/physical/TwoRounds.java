package io.hivebraid.physical;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.aggregate.Call;
import io.hivebraid.runtime.aggregate.DistinctCopies;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * An aggregate whose groups are too few or too large for one reducer each. A first shuffle is on
 * the groups and the DISTINCT values, so that each value is counted in just one cell. A second
 * brings together the counts, sums and extremes of a group's cells.
 */
public final class TwoRounds implements Operation {
  private static final List<Class<?>> MERGEABLE =
      Arrays.asList(
          GenericUDAFCount.class, GenericUDAFSum.class, GenericUDAFMin.class, GenericUDAFMax.class);

  private final Aggregate aggregate;
  private final GroupByOperator last;
  private final double groupsPerRow;
  private final List<Round> early = new ArrayList<>();
  private final Round merge;
  private final List<StepInput> inputs = new ArrayList<>();

  /** For each column that is sent, its place in the aggregate's input, or -1 for a constant. */
  private final List<Integer> sources = new ArrayList<>();

  /** For each, the copy of a row that has it. */
  private final List<Integer> copies = new ArrayList<>();

  private final List<Integer> routedBy = new ArrayList<>();

  /**
   * Takes the place of an aggregate, and of a coarser one that Hive runs on its sorted output.
   *
   * @param groupsPerRow the estimated number of final groups, for each row of the input
   */
  public TwoRounds(Aggregate aggregate, Modes modes, double groupsPerRow) throws Declined {
    this.aggregate = aggregate;
    this.groupsPerRow = groupsPerRow;
    GroupByOperator coarser = coarser(aggregate);
    last = coarser == null ? (GroupByOperator) aggregate.lastReplaced() : coarser;
    for (int key : aggregate.groupKeys()) {
      routedBy.add(send(key, DistinctCopies.ALL));
    }
    List<AggregateCall> calls = coarser == null ? callsOnCopies() : calls();
    early.add(Round.of(sent(), Ints.toArray(routedBy.subList(0, groups())), calls));
    if (coarser != null) {
      early.add(coarse(modes));
    }
    merge = merging(early.get(early.size() - 1));
    for (StepInput input : aggregate.inputs()) {
      List<ExprNodeDesc> columns =
          Lists.transform(
              sources, i -> i < 0 ? new ExprNodeConstantDesc(1) : input.columns().get(i));
      inputs.add(
          new StepInput(
              input.shuffle(),
              input.source(),
              input.replaced(),
              0,
              columns,
              Ints.toArray(routedBy)));
    }
  }

  /** What Hive makes of one DISTINCT call: it groups by the value too, and then without it. */
  private static GroupByOperator coarser(Aggregate aggregate) {
    Operator<?> next = Operators.onlyChild(aggregate.lastReplaced());
    while (next instanceof SelectOperator) {
      next = Operators.onlyChild(next);
    }
    return next instanceof GroupByOperator
            && ((GroupByOperator) next).getConf().getMode() == GroupByDesc.Mode.COMPLETE
        ? (GroupByOperator) next
        : null;
  }

  private int groups() {
    return aggregate.groupKeys().length;
  }

  private int send(int source, int copy) {
    for (int column = 0; column < sources.size(); column++) {
      if (sources.get(column) == source && copies.get(column) == copy) {
        return column;
      }
    }
    sources.add(source);
    copies.add(copy);
    return sources.size() - 1;
  }

  private Schema sent() {
    return PortColumns.numbered(
        Lists.transform(
            sources, i -> i < 0 ? TypeInfoFactory.intTypeInfo : aggregate.input().types().get(i)));
  }

  private List<Integer> arguments(AggregateCall call) {
    return Lists.transform(
        call.arguments(), value -> Expressions.indexOf(aggregate.input().columns(), value));
  }

  /** The aggregate's calls, which see whole groups. */
  private List<AggregateCall> calls() {
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      List<ExprNodeDesc> values = new ArrayList<>(call.arguments());
      for (int i = 0; i < values.size(); i++) {
        int source = arguments(call).get(i);
        if (source >= 0) {
          int column = send(source, DistinctCopies.ALL);
          values.set(i, sent().column(column));
        }
      }
      calls.add(call.on(values));
    }
    return calls;
  }

  /** The same where they see parts of groups. Calls without DISTINCT read the first copy. */
  private List<AggregateCall> callsOnCopies() throws Declined {
    List<Set<Integer>> distinct = new ArrayList<>();
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      List<Integer> read = arguments(call);
      Declined.when(read.contains(-1), "it aggregates a constant");
      if (call.last().getDistinct() && !distinct.contains(new HashSet<>(read))) {
        distinct.add(new HashSet<>(read));
      }
      int copy = call.last().getDistinct() ? distinct.indexOf(new HashSet<>(read)) : 0;
      List<ExprNodeDesc> values = new ArrayList<>();
      // A count of rows must not count the further copies.
      for (int source : read.isEmpty() ? Collections.singletonList(-1) : read) {
        int column = send(source, copy);
        values.add(sent().column(column));
        if (call.last().getDistinct() && !routedBy.contains(column)) {
          routedBy.add(column);
        }
      }
      calls.add(call.on(values));
    }
    return calls;
  }

  private Round coarse(Modes modes) throws Declined {
    List<AggregateCall> calls = new ArrayList<>();
    GroupByDesc desc = last.getConf();
    Declined.when(desc.isGroupingSetsPresent(), "it expands grouping sets after its shuffle");
    Schema input = early.get(0).output;
    for (AggregationDesc call : Descs.aggregators(desc)) {
      Declined.when(call.getDistinct(), "a DISTINCT follows it in the same reducer");
      PartialAggregate.requireRowModeValue(call, last, modes);
      List<ExprNodeDesc> values = input.project(positions(Descs.parameters(call))).columns();
      TypeInfo result = output().types().get(Descs.keys(desc).size() + calls.size());
      Call.Kind kind = CallKinds.of(call, Expressions.types(values), call, result);
      calls.add(new AggregateCall(kind, call, call, result, values, Descs.parameters(call)));
    }
    return Round.of(input, positions(Descs.keys(desc)), calls);
  }

  /** The places in the first round's output of some values that the coarser aggregate reads. */
  private int[] positions(List<ExprNodeDesc> values) throws Declined {
    int[] positions = new int[values.size()];
    for (int i = 0; i < positions.length; i++) {
      ExprNodeDesc value =
          Lineage.trace(values.get(i), Operators.parent(last), aggregate.lastReplaced());
      int place = value == null ? -1 : Expressions.indexOf(aggregate.output().columns(), value);
      Declined.when(place < 0, "it computes a value between two aggregates");
      positions[i] =
          place < aggregate.outputKeys() ? place : place - aggregate.outputKeys() + groups();
    }
    return positions;
  }

  private Round merging(Round parts) throws Declined {
    int keys = parts.keys().length;
    Declined.when(keys == 0, "it has no groups");
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall part : parts.calls) {
      AggregationDesc own = part.last();
      Declined.when(
          !MERGEABLE.contains(own.getGenericUDAFEvaluator().getClass().getEnclosingClass()),
          "the parts of " + own.getGenericUDAFName() + " cannot be merged");
      List<ExprNodeDesc> value =
          Collections.singletonList(parts.output.column(keys + calls.size()));
      AggregationDesc merged = Aggregations.merging(own, value);
      Call.Kind kind = CallKinds.of(merged, Expressions.types(value), merged, part.result());
      calls.add(new AggregateCall(kind, merged, merged, part.result(), value, part.sources()));
    }
    return new Round(parts.output, IntStream.range(0, keys).toArray(), calls, output());
  }

  public Aggregate aggregate() {
    return aggregate;
  }

  /** What runs on the cells of the first shuffle, each on the output of the one before. */
  public List<Round> early() {
    return Collections.unmodifiableList(early);
  }

  public Round merge() {
    return merge;
  }

  /** For each column that is sent, the copy of a row that has it; null if a row is sent once. */
  public int[] copies() {
    return Collections.max(copies) > 0 ? Ints.toArray(copies) : null;
  }

  /** Whether the first shuffle is on more than the final groups. */
  public boolean hasFinerKey() {
    return routedBy.size() > merge.keys().length;
  }

  /** The part of the input's rows that the second shuffle has, given the cells of the first. */
  public double remainder(int cells) {
    return Math.min(1, groupsPerRow * cells);
  }

  public Parallelism secondSize(Parallelism first) {
    int reducers = (int) Math.max(1, Math.ceil(first.planned * remainder(first.cells)));
    int cells = reducers * Math.max(1, first.cells / first.most);
    return new Parallelism(reducers, reducers, reducers, first.bytesPerReducer, cells);
  }

  @Override
  public List<Stage> stages() {
    return aggregate.stages();
  }

  @Override
  public List<StepInput> inputs() {
    return Collections.unmodifiableList(inputs);
  }

  @Override
  public Schema output() {
    List<String> names = Descs.outputNames(last.getConf());
    return new Schema(
        names, Lists.transform(names, name -> last.getSchema().getColumnInfo(name).getType()));
  }

  @Override
  public Operator<?> lastReplaced() {
    return last;
  }

  @Override
  public Ordering stockOrdering() throws Declined {
    throw new Declined("a later step relies on its order");
  }
}
