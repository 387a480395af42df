package io.hivebraid.physical;

import io.hivebraid.plan.Operators;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Changes to the filters and projections that follow a step, none of which changes their rows. */
public final class FollowerEdits {
  static final FollowerEdits NONE = new FollowerEdits(new LinkedHashMap<>(), new LinkedHashMap<>());

  private final Map<Operator<?>, List<ExprNodeDesc>> expressions;
  private final Map<Operator<?>, Map<String, ExprNodeDesc>> projections;

  private FollowerEdits(
      Map<Operator<?>, List<ExprNodeDesc>> expressions,
      Map<Operator<?>, Map<String, ExprNodeDesc>> projections) {
    this.expressions = Collections.unmodifiableMap(expressions);
    this.projections = Collections.unmodifiableMap(projections);
  }

  /** The new predicate of each changed filter, and the new columns of each changed projection. */
  public Map<Operator<?>, List<ExprNodeDesc>> expressions() {
    return expressions;
  }

  /** For some children of the step, the columns of a new projection above them. */
  public Map<Operator<?>, Map<String, ExprNodeDesc>> projections() {
    return projections;
  }

  /** The same, with a function applied to each expression of an operator. */
  public FollowerEdits rewriting(Operator<?> operator, UnaryOperator<ExprNodeDesc> rewrite) {
    List<ExprNodeDesc> before = expressions.getOrDefault(operator, Operators.expressions(operator));
    List<ExprNodeDesc> after = before.stream().map(rewrite).collect(Collectors.toList());
    Map<Operator<?>, List<ExprNodeDesc>> more = new LinkedHashMap<>(expressions);
    more.put(operator, after);
    return after.equals(before) ? this : new FollowerEdits(more, projections);
  }

  public FollowerEdits projectingAbove(Operator<?> child, Map<String, ExprNodeDesc> columns) {
    Map<Operator<?>, Map<String, ExprNodeDesc>> more = new LinkedHashMap<>(projections);
    more.put(child, new LinkedHashMap<>(columns));
    return new FollowerEdits(expressions, more);
  }
}
