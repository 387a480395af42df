package io.hivebraid.runtime.join;

import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.step.StepDesc;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/** The plan of a join whose inputs share a key: port 0 with port 1, that with port 2, and so on. */
@Explain(
    displayName = "Cell Join Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class CellJoinDesc extends StepDesc {
  private static final long serialVersionUID = 1L;

  private final ArrayList<JoinLink> links;
  private final String keyText;

  public CellJoinDesc(List<JoinLink> links, Schema output, String keyText) {
    super(links.size() + 1, output);
    this.links = new ArrayList<>(links);
    this.keyText = keyText;
  }

  @Override
  public Kernel open(Workspace workspace, Configuration conf) throws HiveException {
    return new JoinChainKernel(links, workspace, conf);
  }

  @Override
  public String summary() {
    return getType() + " join on " + keyText;
  }

  @Explain(
      displayName = "type",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getType() {
    return links.stream().map(link -> link.type.label).collect(Collectors.joining(", then "));
  }

  @Explain(
      displayName = "keys",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getKeyText() {
    return keyText;
  }

  @Explain(
      displayName = "residual condition",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getResidual() {
    return Objects.toString(links.get(links.size() - 1).condition, null);
  }
}
