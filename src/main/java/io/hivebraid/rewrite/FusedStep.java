package io.hivebraid.rewrite;

import io.hivebraid.runtime.step.StepDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * One step of a fusion: a kernel, its feeds, and the place in Hive's plan where its output goes.
 */
public final class FusedStep {
  private final StepDesc desc;
  private final List<Feed> feeds;
  private final Operator<?> anchor;
  private final Operator<?> lastReplaced;
  private final List<Operator<?>> adapters;

  private FusedStep(
      StepDesc desc,
      List<Feed> feeds,
      Operator<?> anchor,
      Operator<?> lastReplaced,
      List<Operator<?>> adapters) {
    this.desc = desc;
    this.feeds = Collections.unmodifiableList(new ArrayList<>(feeds));
    this.anchor = anchor;
    this.lastReplaced = lastReplaced;
    this.adapters = Collections.unmodifiableList(new ArrayList<>(adapters));
  }

  /** A step that takes an operator's place, and gives the same columns to its children. */
  public static FusedStep replacing(Operator<?> operator, StepDesc desc, List<Feed> feeds) {
    return replacing(operator, desc, feeds, Collections.emptyList());
  }

  /**
   * A step that takes an operator's place together with a chain of new filters and projections.
   *
   * @param adapters not yet linked to any operator; the last gives the replaced one's columns
   */
  public static FusedStep replacing(
      Operator<?> operator, StepDesc desc, List<Feed> feeds, List<Operator<?>> adapters) {
    return new FusedStep(desc, feeds, operator, operator, adapters);
  }

  /** A step that takes the place of a chain of operators, each the only child of the one before. */
  public static FusedStep replacingChain(
      Operator<?> first, Operator<?> last, StepDesc desc, List<Feed> feeds) {
    return new FusedStep(desc, feeds, first, last, Collections.emptyList());
  }

  /** A step whose output is the streaming input of an operator. */
  public static FusedStep above(Operator<?> operator, StepDesc desc, List<Feed> feeds) {
    return new FusedStep(desc, feeds, operator, null, Collections.emptyList());
  }

  public StepDesc desc() {
    return desc;
  }

  public List<Feed> feeds() {
    return feeds;
  }

  /** The operator that the step replaces or feeds. */
  public Operator<?> anchor() {
    return anchor;
  }

  public boolean replacesAnchor() {
    return lastReplaced != null;
  }

  /** The operator whose children a step that {@link #replacesAnchor} takes over. */
  public Operator<?> lastReplaced() {
    return lastReplaced;
  }

  public List<Operator<?>> adapters() {
    return adapters;
  }
}
