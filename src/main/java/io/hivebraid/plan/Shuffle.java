package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Rows that one stage hands to one port of another, partitioned and sorted. */
public final class Shuffle {
  private static final Pattern DISTINCT_FIELD = Pattern.compile("KEY\\.\\w+:(\\d+)\\._col(\\d+)");

  private final Stage from;
  private final Stage to;
  private final int port;
  private final Operator<?> source;
  private final Operator<?> sink;

  /**
   * A shuffle.
   *
   * @param source the operator whose output is shuffled
   * @param sink its child that takes the rows: a ReduceSink, unless both stages share a vertex
   */
  public Shuffle(Stage from, Stage to, int port, Operator<?> source, Operator<?> sink) {
    this.from = from;
    this.to = to;
    this.port = port;
    this.source = source;
    this.sink = sink;
  }

  public Stage from() {
    return from;
  }

  public Stage to() {
    return to;
  }

  public int port() {
    return port;
  }

  public Operator<?> source() {
    return source;
  }

  public Operator<?> sink() {
    return sink;
  }

  /** Whether the rows stay in their vertex, already partitioned and sorted. */
  public boolean isLocal() {
    return !(sink instanceof ReduceSinkOperator);
  }

  /** Whether Hive sends all the rows to every task; see {@link BroadcastSplit}. */
  public boolean isBroadcast() {
    return !isLocal()
        && to.root() instanceof MapJoinOperator
        && !((MapJoinOperator) to.root()).getConf().isDynamicPartitionHashJoin();
  }

  /** Whether each task hands its rows to one task, as they are partitioned and sorted already. */
  public boolean isForwarded() {
    return hasFields() && desc().isForwarding();
  }

  /** Whether the receiver knows the columns as KEY and VALUE fields, and not by their own names. */
  public boolean hasFields() {
    return !isLocal() && !isBroadcast();
  }

  /** Hive's description of a shuffle that is not local. */
  public ReduceSinkDesc desc() {
    return ((ReduceSinkOperator) sink).getConf();
  }

  /** Rewrites an expression of the receiving operator to read the source's output instead. */
  public ExprNodeDesc resolve(ExprNodeDesc received) throws Declined {
    ExprNodeDesc sent = hasFields() ? Expressions.substitute(received, this::field) : received;
    Declined.when(sent == null, "it reads a column that its shuffle does not name");
    return sent;
  }

  public List<ExprNodeDesc> resolve(List<ExprNodeDesc> received) throws Declined {
    List<ExprNodeDesc> sent = new ArrayList<>();
    for (ExprNodeDesc expression : received) {
      sent.add(resolve(expression));
    }
    return sent;
  }

  /** The fields that the receiver sees, keys first, each with the expression that fills it. */
  public Map<String, ExprNodeDesc> fields() {
    Map<String, ExprNodeDesc> fields = new LinkedHashMap<>();
    ReduceSinkDesc desc = desc();
    List<String> keys = Descs.keyNames(desc);
    int plainKeys = hasDistinctKeys() ? desc.getNumDistributionKeys() : keys.size();
    for (int i = 0; i < plainKeys; i++) {
      fields.put("KEY." + keys.get(i), Descs.keyCols(desc).get(i));
    }
    List<String> values = Descs.valueNames(desc);
    for (int i = 0; i < values.size(); i++) {
      fields.put("VALUE." + values.get(i), Descs.valueCols(desc).get(i));
    }
    return fields;
  }

  /** Whether the key ends in the arguments of DISTINCT aggregates. */
  boolean hasDistinctKeys() {
    List<List<Integer>> indexes = desc().getDistinctColumnIndices();
    return indexes != null && !indexes.isEmpty();
  }

  private ExprNodeDesc field(ExprNodeColumnDesc column) {
    Matcher distinct = DISTINCT_FIELD.matcher(column.getColumn());
    if (!distinct.matches()) {
      return fields().get(column.getColumn());
    }
    List<Integer> keys = desc().getDistinctColumnIndices().get(Integer.parseInt(distinct.group(1)));
    return Descs.keyCols(desc()).get(keys.get(Integer.parseInt(distinct.group(2))));
  }
}
