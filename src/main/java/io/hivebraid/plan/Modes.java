package io.hivebraid.plan;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/**
 * Whether stock Hive runs each operator on vectors or row by row. The two modes disagree on some
 * values, so an operator keeps its mode unless they are known to agree on all that it computes.
 */
public final class Modes {
  /** What some operators that run together ask of the mode. */
  public enum Demand {
    ROWS,
    VECTORS,
    EITHER
  }

  private final Set<Operator<?>> vectorized = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Operator<?>> unpacking = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Operator<?>> probeable = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Operator<?>> plainSinks = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Operator<?>> pinned = Collections.newSetFromMap(new IdentityHashMap<>());
  private final VectorSafety onPlainDecimals;
  private final VectorSafety onAnyDecimals;

  /** The modes of a plan in which Hive's Vectorizer took just the given operators. */
  public Modes(HiveConf conf, Collection<Operator<?>> vectorized) {
    this.vectorized.addAll(vectorized);
    onPlainDecimals = new VectorSafety(conf);
    onAnyDecimals = VectorSafety.ofScans(conf);
  }

  public boolean isVectorized(Operator<?> operator) {
    return vectorized.contains(operator);
  }

  /** Notes that a vectorized operator takes its batches apart, and computes row by row. */
  public void unpacksBatches(Operator<?> operator) {
    unpacking.add(operator);
  }

  /** Keeps an operator in its mode, whatever it computes. */
  void pin(Operator<?> operator) {
    pinned.add(operator);
  }

  public boolean isPinned(Operator<?> operator) {
    return pinned.contains(operator);
  }

  /** Notes a map join that could probe Braid's table as Hive vectorizes it. */
  public void markProbeable(Operator<?> join) {
    probeable.add(join);
  }

  public boolean isProbeable(Operator<?> join) {
    return probeable.contains(join);
  }

  /** Notes a vectorized sink that computes nothing, and so could take its batches from Braid. */
  public void markPlainSink(Operator<?> sink) {
    plainSinks.add(sink);
  }

  public boolean isPlainSink(Operator<?> sink) {
    return plainSinks.contains(sink);
  }

  /** Whether an operator is a join whose rows no other implementation would give. */
  public boolean isFaultyJoin(Operator<?> operator) {
    return losesNullKeys(operator)
        || operator instanceof MapJoinOperator
            && isVectorized(operator)
            && VectorSafety.rescalesKeys(operator);
  }

  /** The one such fault that a join can have behind a shuffle, where no decimal is a long. */
  public boolean losesNullKeys(Operator<?> operator) {
    return operator instanceof MapJoinOperator
        && isVectorized(operator)
        && VectorSafety.losesNullKeys((MapJoinDesc) operator.getConf());
  }

  /** Notes that a new operator computes what another did, and so has its mode. */
  public void inherit(Operator<?> heir, Operator<?> original) {
    if (isVectorized(original) && !unpacking.contains(original)) {
      vectorized.add(heir);
    }
    if (isPinned(original) && !unpacking.contains(original)) {
      pin(heir);
    }
  }

  /**
   * What agrees in both modes for an operator.
   *
   * @param afterStep whether it follows a step, which hands on 64-bit decimals only as stock does
   */
  public VectorSafety safety(Operator<?> operator, boolean afterStep) {
    return afterStep && !isVectorized(operator) ? onPlainDecimals : onAnyDecimals;
  }

  /** What agrees in both modes if no decimal is a 64-bit one. */
  public VectorSafety onPlainDecimals() {
    return onPlainDecimals;
  }

  /** What agrees in both modes wherever it runs. */
  public VectorSafety anywhere() {
    return onAnyDecimals;
  }

  /** Whether an operator gives the same rows in both modes, wherever it runs. */
  public boolean isNeutral(Operator<?> operator) {
    return !isPinned(operator) && onAnyDecimals.isSafe(operator);
  }

  /**
   * The mode for some operators. One that needs rows does not decide it if {@link RowModeFallback}
   * can keep its expressions in row mode.
   *
   * @param afterStep false if they run below a scan
   * @throws Declined if some need rows and others vectors
   */
  public Demand demand(Collection<Operator<?>> operators, boolean afterStep) throws Declined {
    Set<Demand> demands = EnumSet.noneOf(Demand.class);
    for (Operator<?> operator : operators) {
      VectorSafety safety = safety(operator, afterStep);
      boolean isSafe = !isPinned(operator) && safety.isSafe(operator);
      if (!isSafe && isVectorized(operator)) {
        demands.add(Demand.VECTORS);
      } else if (isPinned(operator) || !isSafe && !RowModeFallback.covers(operator, safety)) {
        demands.add(Demand.ROWS);
      }
    }
    Declined.when(
        demands.size() > 1,
        "Hive runs one part on vectors and another row by row, and their values depend on that");
    return demands.isEmpty() ? Demand.EITHER : demands.iterator().next();
  }
}
