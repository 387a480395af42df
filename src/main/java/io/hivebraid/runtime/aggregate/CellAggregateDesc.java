package io.hivebraid.runtime.aggregate;

import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.step.StepDesc;
import io.hivebraid.runtime.store.Partitions;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/**
 * The plan of a GROUP BY or DISTINCT. It outputs the keys, then the result of each call. The last
 * key is left out if it is the number of a grouping set that nothing reads.
 */
@Explain(
    displayName = "Cell Aggregate Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class CellAggregateDesc extends StepDesc {
  private static final long serialVersionUID = 1L;

  private final Schema input;
  private final int[] keys;
  private final ArrayList<Call> calls;
  private final String keyText;
  private final ArrayList<String> callTexts;

  public CellAggregateDesc(
      Schema input,
      int[] keys,
      List<Call> calls,
      Schema output,
      String keyText,
      List<String> callTexts) {
    super(1, output);
    this.input = input;
    this.keys = keys.clone();
    this.calls = new ArrayList<>(calls);
    this.keyText = keyText;
    this.callTexts = new ArrayList<>(callTexts);
  }

  @Override
  public Kernel open(Workspace workspace, Configuration conf) throws HiveException {
    List<Accumulator.Factory> functions = new ArrayList<>();
    for (Call call : calls) {
      functions.add(call.open(input, workspace, conf));
    }
    int outputKeys = output().names().size() - calls.size();
    return new AggregateKernel(keys, outputKeys, functions, workspace, Partitions.Purpose.GROUPS);
  }

  @Override
  public String summary() {
    return (calls.isEmpty() ? "distinct " : "aggregate by ") + keyText;
  }

  @Explain(
      displayName = "keys",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getKeyText() {
    return keyText;
  }

  @Explain(
      displayName = "aggregations",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getCallText() {
    return calls.isEmpty() ? null : String.join(", ", callTexts);
  }
}
