package io.hivebraid.runtime.window;

import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.step.OutputSort;
import io.hivebraid.runtime.step.SortOrder;
import io.hivebraid.runtime.step.StepDesc;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/** The plan of a window. It outputs some columns of its input, then the result of each call. */
@Explain(
    displayName = "Cell Window Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class CellWindowDesc extends StepDesc {
  private static final long serialVersionUID = 1L;

  private final Schema input;
  private final SortOrder inputOrder;
  private final WindowKeys keys;
  private final ArrayList<WindowCall> calls;
  private final int[] passed;
  private final String keyText;

  public CellWindowDesc(
      Schema input,
      SortOrder inputOrder,
      WindowKeys keys,
      List<WindowCall> calls,
      int[] passed,
      Schema output,
      String keyText) {
    super(1, output);
    this.input = input;
    this.inputOrder = inputOrder;
    this.keys = keys;
    this.calls = new ArrayList<>(calls);
    this.passed = passed.clone();
    this.keyText = keyText;
  }

  @Override
  public Kernel open(Workspace workspace, Configuration conf) throws HiveException {
    OutputSort sort = new OutputSort(workspace, input.types(), inputOrder, rankLimit());
    return new WindowKernel(workspace, sort, keys, calls, Codec.of(input.types()), passed);
  }

  @Override
  public boolean keepsItsRows() {
    return true;
  }

  @Override
  public String summary() {
    return "window by " + keyText;
  }

  @Explain(
      displayName = "functions",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getCallText() {
    return calls.stream()
        .map(call -> call.kind.name().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(", "));
  }

  @Explain(
      displayName = "keys",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getKeyText() {
    return keyText;
  }
}
