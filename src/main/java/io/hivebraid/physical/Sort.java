package io.hivebraid.physical;

import io.hivebraid.compat.Descs;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.SortReducer;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.RankLimit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Gives a cell's rows to the stage's own operators, as Hive's shuffle would. They all stay. */
public final class Sort implements Operation {
  private final SortReducer reducer;
  private final RankLimit rankLimit;
  private final String whyHivesWindow;
  private final int[] columns;
  private final Schema output;
  private final List<StepInput> inputs;

  public Sort(SortReducer reducer) throws Declined {
    this.reducer = reducer;
    rankLimit = null;
    whyHivesWindow = null;
    Map<String, ExprNodeDesc> fields = reducer.stage().inputs().get(0).fields();
    PortColumns port = new PortColumns(reducer.stage().inputs(), false);
    columns = new int[fields.size()];
    int next = 0;
    for (Map.Entry<String, ExprNodeDesc> field : fields.entrySet()) {
      columns[next++] =
          port.addReceived(Expressions.column(field.getKey(), field.getValue().getTypeInfo()));
    }
    inputs = port.inputs(port.addKeys(reducer));
    output = new Schema(new ArrayList<>(fields.keySet()), port.schema().project(columns).types());
  }

  private Sort(Sort sort, RankLimit rankLimit, String whyHivesWindow) {
    this.whyHivesWindow = whyHivesWindow;
    this.reducer = sort.reducer;
    this.rankLimit = rankLimit;
    this.columns = sort.columns;
    this.output = sort.output;
    this.inputs = sort.inputs;
  }

  public Sort with(RankLimit limit) {
    return new Sort(this, limit, whyHivesWindow);
  }

  public Sort keepingHivesWindow(String reason) {
    return new Sort(this, rankLimit, reason);
  }

  /** Why the window that it sorts for is not a {@link Window}; null if there is none. */
  public String whyHivesWindow() {
    return whyHivesWindow;
  }

  @Override
  public RankLimit rankLimit() {
    return rankLimit;
  }

  public SortReducer reducer() {
    return reducer;
  }

  /** For each output column, its position in the input. */
  public int[] columns() {
    return columns.clone();
  }

  @Override
  public List<Stage> stages() {
    return Collections.singletonList(reducer.stage());
  }

  @Override
  public List<StepInput> inputs() {
    return inputs;
  }

  @Override
  public Schema output() {
    return output;
  }

  @Override
  public Operator<?> lastReplaced() {
    return null;
  }

  @Override
  public Ordering stockOrdering() {
    ReduceSinkDesc shuffle = reducer.stage().inputs().get(0).desc();
    return Ordering.of(shuffle, IntStream.range(0, Descs.keyCols(shuffle).size()).toArray());
  }
}
