package io.hivebraid.transform;

import com.google.common.primitives.Doubles;
import io.hivebraid.cost.sample.KeyCounts;
import io.hivebraid.physical.Spread;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.runtime.data.Chunk;
import io.hivebraid.runtime.data.KeyTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** The keys of one step that samples of its inputs show to be hot, and their rows at each port. */
final class HotKeyCensus {
  /** Bounds the plan, and what a Mux holds back. */
  private static final int MOST_KEYS = 256;

  private final List<StepInput> inputs;
  private final List<KeyCounts> counts = new ArrayList<>();
  private final double[] inputRows;
  private final int ports;

  /**
   * The hottest first. Those with a NULL that matches nothing are left out; null if none is left.
   */
  final Chunk keys;

  final double[][] rows;
  final boolean hasHotNull;

  /**
   * Counts on all of the step's keys, in the {@code required} ones of which NULL matches nothing.
   */
  HotKeyCensus(Step step, int[] required, int reducers, PlanningContext context) {
    inputs = step.inputs();
    ports = inputs.stream().mapToInt(StepInput::port).max().getAsInt() + 1;
    inputRows =
        inputs.stream()
            .mapToDouble(input -> context.costs.estimator().output(input.source()).rows())
            .toArray();
    int[] columns = IntStream.range(0, step.partitioning().width()).toArray();
    KeyTable frequent = new KeyTable(columns.length);
    for (StepInput input : inputs) {
      List<ExprNodeDesc> key = input.columns(input.hashed(step.partitioning()));
      counts.add(context.costs.sampler().counts(input.source(), key));
      Optional.ofNullable(counts.get(counts.size() - 1).keys(0))
          .ifPresent(found -> frequent.add(found, columns));
    }
    double[][] all = frequent.size() == 0 ? new double[0][] : rowsOf(frequent.keys());
    IntPredicate isNull =
        key -> Arrays.stream(required).anyMatch(i -> frequent.keys().column(i).isNull(key));
    double[] work = new double[all.length];
    Arrays.setAll(
        work,
        key ->
            Math.max(Arrays.stream(all[key]).sum(), isNull.test(key) ? 0 : Spread.pairs(all[key])));
    double allWork = totalRows() + Arrays.stream(work).sum();
    IntToDoubleFunction load =
        key ->
            reducers * Math.max(Arrays.stream(all[key]).sum() / totalRows(), work[key] / allWork);
    List<Integer> hot =
        IntStream.range(0, all.length)
            .filter(
                key ->
                    work[key] >= context.settings.hotRows()
                        && load.applyAsDouble(key) > Spread.SLICE)
            .boxed()
            .sorted(Comparator.comparingDouble(key -> -work[key]))
            .collect(Collectors.toList());
    if (hot.stream().noneMatch(key -> load.applyAsDouble(key) > Spread.HOT)) {
      hot.clear();
    }
    hasHotNull = hot.removeIf(isNull::test);
    int[] chosen = hot.stream().limit(MOST_KEYS).mapToInt(Integer::intValue).toArray();
    keys = chosen.length == 0 ? null : frequent.keys().select(chosen, 0, chosen.length);
    rows = Arrays.stream(chosen).mapToObj(key -> all[key]).toArray(double[][]::new);
  }

  private double[][] rowsOf(Chunk frequent) {
    double[][] all = new double[frequent.size()][ports];
    for (int input = 0; input < inputs.size(); input++) {
      double[] shares = counts.get(input).shares(frequent);
      for (int key = 0; key < all.length; key++) {
        all[key][inputs.get(input).port()] += shares[key] * inputRows[input];
      }
    }
    return all;
  }

  int ports() {
    return ports;
  }

  double totalRows() {
    return Arrays.stream(inputRows).sum();
  }

  boolean foundAny() {
    return keys != null || hasHotNull;
  }

  /** Whether an input could not be sampled. */
  boolean isIncomplete() {
    return counts.contains(KeyCounts.UNKNOWN);
  }

  /** The port that has the most rows of the hottest key. */
  int hottestPort() {
    return Doubles.indexOf(rows[0], Doubles.max(rows[0]));
  }

  /** For EXPLAIN, which must not show a key's value. */
  String summary() {
    String nulls = hasHotNull ? "many NULL keys" : "";
    return keys == null
        ? nulls
        : String.format(
            Locale.ROOT,
            "%d hot %s about %.0f%% of the rows%s",
            keys.size(),
            keys.size() == 1 ? "key, with" : "keys, the hottest with",
            100 * Arrays.stream(rows[0]).sum() / totalRows(),
            hasHotNull ? ", and " + nulls : "");
  }
}
