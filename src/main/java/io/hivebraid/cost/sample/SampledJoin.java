package io.hivebraid.cost.sample;

import io.hivebraid.compat.Descs;
import io.hivebraid.cost.estimate.Estimator;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinReducer;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.data.Buckets;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.ChunkBuilder;
import io.hivebraid.runtime.data.KeyTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/**
 * A sample of a join's output: one of its largest input, with a partner for each row. Two samples
 * share hardly any keys, so only the partners of frequent keys are looked up. Any other row takes
 * the next one of the other input's sample, or none as often as the estimates say.
 */
final class SampledJoin {
  /** A key with less of the rows cannot make its partner's values hot. */
  private static final double FREQUENT = 0.01;

  private final Operator<?> join;
  private final JoinDesc desc;
  private final Plan plan;
  private final Estimator estimator;
  private final Sampler sampler;

  /** For each output column, its port and its value there. */
  private final Map<String, Integer> portOf = new HashMap<>();

  private final Map<String, ExprNodeDesc> valueOf = new HashMap<>();

  SampledJoin(Operator<?> join, Plan plan, Estimator estimator, Sampler sampler) {
    this.join = join;
    this.desc = (JoinDesc) join.getConf();
    this.plan = plan;
    this.estimator = estimator;
    this.sampler = sampler;
    Iterator<String> names = desc.getOutputColumnNames().iterator();
    for (byte port : desc.getTagOrder()) {
      for (ExprNodeDesc value : desc.getExprs().get(port)) {
        String name = names.next();
        portOf.put(name, (int) port);
        valueOf.put(name, value);
      }
    }
  }

  Sample read(Request asked) throws Declined, HiveException, IOException {
    int largest =
        Collections.max(
            IntStream.range(0, desc.getTagOrder().length).boxed().collect(Collectors.toList()),
            Comparator.comparingDouble(port -> portOf.containsValue(port) ? rows(port) : 0));
    Set<Integer> others = new TreeSet<>();
    Expressions.columns(asked.values).keySet().forEach(name -> others.add(portOf.get(name)));
    others.remove(largest);
    Request request =
        asked.on(name -> portOf.get(name) == largest || others.contains(portOf.get(name)));
    if (others.isEmpty()) {
      Sample sample = new Sample();
      for (Shuffle feed : feeds(largest)) {
        Request own =
            request.rewritten(v -> Expressions.substitute(v, c -> valueOf.get(c.getColumn())));
        sample.addAll(sampler.read(feed.source(), own.rewritten(feed::resolve)));
      }
      return sample;
    }
    Schema columns = request.columns();
    List<String> names = new ArrayList<>(columnsOf(largest, columns));
    Sample joined = port(largest, names, null);
    int keys = keys(feeds(largest).get(0)).size();
    for (int other : others) {
      joined = withPartners(joined, keys, other, columnsOf(other, columns));
      names.addAll(columnsOf(other, columns));
    }
    Sample.Change answer =
        request.answer(
            columns.project(names.stream().mapToInt(columns.names()::indexOf).toArray()));
    return joined.map(
        run -> answer.apply(run.project(IntStream.range(keys, run.width()).toArray())));
  }

  private List<String> columnsOf(int port, Schema columns) {
    return columns.names().stream()
        .filter(name -> portOf.get(name) == port)
        .collect(Collectors.toList());
  }

  /** Adds some columns of a port to rows that start with the join's keys. */
  private Sample withPartners(Sample rows, int keys, int port, List<String> names)
      throws Declined, HiveException, IOException {
    int[] key = Sample.first(keys);
    Sample any = port(port, names, null);
    Declined.when(any.runs.isEmpty(), "the sample of a join has no rows");
    Chunk frequent = new KeyCounts(rows.map(run -> run.project(key))).keys(FREQUENT);
    KeyTable sought = new KeyTable(keys);
    ChunkBuilder pool = new ChunkBuilder(0);
    if (frequent != null && !any.isWhole) {
      sought.add(frequent, key);
      port(port, names, sought).runs.forEach(pool::addAll);
    }
    int found = pool.size();
    any.runs.forEach(pool::addAll);
    Chunk partners = pool.take();
    KeyTable known = new KeyTable(keys);
    int[] numbers = known.add(partners, key);
    Buckets rowsOfKey = new Buckets(numbers, known.size());
    boolean pads = JoinReducer.isPadded(desc, port);
    double unmatched = pads ? 1 - estimator.pairs(join) / estimator.output(join).rows() : 0;
    Random random = new Random(0);
    return rows.map(
        run -> {
          int[] partnerKey = known.find(run, key);
          int[] soughtKey = sought.size() == 0 ? null : sought.find(run, key);
          ChunkBuilder added = new ChunkBuilder(run.size());
          int[] kept = new int[run.size()];
          for (int row = 0; row < kept.length; row++) {
            boolean isNull = hasNull(run, key, row);
            boolean isSettled = any.isWhole || soughtKey != null && soughtKey[row] >= 0;
            kept[added.size()] = row;
            if (!isNull && partnerKey[row] != KeyTable.ABSENT) {
              int next = random.nextInt(rowsOfKey.size(partnerKey[row]));
              added.add(partners, rowsOfKey.rows()[rowsOfKey.start(partnerKey[row]) + next]);
            } else if (!isNull && !isSettled && random.nextDouble() >= unmatched) {
              added.add(partners, found + random.nextInt(partners.size() - found));
            } else if (pads) {
              added.add(partners.nulls(1), 0);
            }
          }
          Chunk result = run.keep(kept, added.size());
          for (int column = keys; result.size() > 0 && column < partners.width(); column++) {
            result = result.with(added.view().column(column));
          }
          return result;
        });
  }

  private static boolean hasNull(Chunk rows, int[] key, int row) {
    return Arrays.stream(key).anyMatch(column -> rows.column(column).isNull(row));
  }

  /** A port's keys, and then its values for some output columns. */
  private Sample port(int port, List<String> names, KeyTable sought)
      throws Declined, HiveException, IOException {
    Sample sample = new Sample();
    for (Shuffle feed : feeds(port)) {
      List<ExprNodeDesc> values = new ArrayList<>(keys(feed));
      for (String name : names) {
        values.add(feed.resolve(valueOf.get(name)));
      }
      sample.addAll(
          sampler.read(feed.source(), new Request(values, sought).rewritten(Expressions::copy)));
    }
    return sample;
  }

  private List<ExprNodeDesc> keys(Shuffle feed) {
    return feed.hasFields()
        ? Descs.keyCols(feed.desc())
        : ((MapJoinDesc) desc).getKeys().get((byte) feed.port());
  }

  private double rows(int port) {
    return feeds(port).stream().mapToDouble(feed -> estimator.output(feed.source()).rows()).sum();
  }

  /** The inputs of a map join are given as shuffles that stay in its stage. */
  private List<Shuffle> feeds(int port) {
    Stage stage = plan.stageOf(join);
    if (stage.root() == join) {
      return stage.inputs(port);
    }
    List<Shuffle> feeds = new ArrayList<>();
    for (SideEdge edge : plan.sideEdges()) {
      if (edge.target() == join && edge.port() == port) {
        Operator<?> sent = edge.source();
        sent = sent instanceof ReduceSinkOperator ? Operators.parent(sent) : sent;
        feeds.add(new Shuffle(edge.from(), stage, port, sent, join));
      }
    }
    if (feeds.isEmpty()) {
      feeds.add(new Shuffle(stage, stage, port, Operators.parent(join), join));
    }
    return feeds;
  }
}
