package io.hivebraid.physical;

import io.hivebraid.runtime.aggregate.Call;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** One function of an {@link Aggregate}, which does the work of one or both of Hive's phases. */
public final class AggregateCall {
  private final Call.Kind kind;
  private final AggregationDesc first;
  private final AggregationDesc last;
  private final TypeInfo result;
  private final List<ExprNodeDesc> arguments;
  private final List<ExprNodeDesc> sources;

  AggregateCall(
      Call.Kind kind,
      AggregationDesc first,
      AggregationDesc last,
      TypeInfo result,
      List<ExprNodeDesc> arguments,
      List<ExprNodeDesc> sources) {
    this.kind = kind;
    this.first = first;
    this.last = last;
    this.result = result;
    this.arguments = Collections.unmodifiableList(arguments);
    this.sources = Collections.unmodifiableList(sources);
  }

  /** The same call, on other columns. */
  AggregateCall on(List<ExprNodeDesc> columns) {
    return new AggregateCall(kind, first, last, result, columns, sources);
  }

  public Call.Kind kind() {
    return kind;
  }

  /** Hive's call that takes the step's rows. */
  public AggregationDesc first() {
    return first;
  }

  /** Hive's call that gives the result, which may be the first. */
  public AggregationDesc last() {
    return last;
  }

  public TypeInfo result() {
    return result;
  }

  /** Constants, and columns of the step's input. */
  public List<ExprNodeDesc> arguments() {
    return arguments;
  }

  /** The arguments as the step's first input computes them. */
  public List<ExprNodeDesc> sources() {
    return sources;
  }
}
