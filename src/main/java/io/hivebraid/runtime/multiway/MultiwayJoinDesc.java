package io.hivebraid.runtime.multiway;

import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.multiway.Grid.Zone;
import io.hivebraid.runtime.step.Kernel;
import io.hivebraid.runtime.step.StepDesc;
import io.hivebraid.runtime.store.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;

/** The plan of an inner equi-join of several inputs on different keys, run on a grid of cells. */
@Explain(
    displayName = "Multiway Join Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class MultiwayJoinDesc extends StepDesc {
  private static final long serialVersionUID = 1L;

  private final Grid grid;
  private final OutputColumns columns;
  private final ArrayList<String> inputNames;
  private final ArrayList<String> conditions;
  private String estimate;

  /**
   * Describes a join.
   *
   * @param inputNames a different name for each input
   * @param conditions for each attribute, the equality that it stands for
   */
  public MultiwayJoinDesc(
      Grid grid,
      OutputColumns columns,
      Schema output,
      List<String> inputNames,
      List<String> conditions) {
    super(grid.keys().inputs(), output);
    this.grid = grid;
    this.columns = columns;
    this.inputNames = new ArrayList<>(inputNames);
    this.conditions = new ArrayList<>(conditions);
  }

  /** The memory that indexing takes for each row of an input with that many attributes. */
  public static int indexBytes(int attributes) {
    return 32 + 16 * attributes;
  }

  @Override
  public Kernel open(Workspace workspace, Configuration conf) {
    return new MultiwayKernel(grid.keys(), columns, workspace);
  }

  @Override
  public String summary() {
    return "multiway join of " + String.join(", ", inputNames);
  }

  @Explain(
      displayName = "attributes",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Map<String, String> getAttributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int attribute = 0; attribute < conditions.size(); attribute++) {
      attributes.put(letter(attribute), conditions.get(attribute));
    }
    return attributes;
  }

  @Explain(
      displayName = "shares",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getShares() {
    return shares(ordinaryZone());
  }

  @Explain(
      displayName = "shares of heavy keys",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public Map<String, String> getHeavyShares() {
    Map<String, String> zones = new LinkedHashMap<>();
    for (Zone zone : grid.zones()) {
      StringJoiner keys = new StringJoiner(" and ");
      for (int attribute = 0; attribute < conditions.size(); attribute++) {
        if (zone.heavy(attribute) != Grid.ORDINARY) {
          keys.add(letter(attribute) + " is its heavy key " + (zone.heavy(attribute) + 1));
        }
      }
      if (!zone.isOrdinary()) {
        zones.put(keys + ":", shares(zone));
      }
    }
    return zones.isEmpty() ? null : zones;
  }

  /** The copies shipped of a row that has no heavy key. */
  @Explain(
      displayName = "replication",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getReplication() {
    StringJoiner text = new StringJoiner(", ");
    for (int input = 0; input < ports(); input++) {
      text.add(inputNames.get(input) + " x" + grid.replication(input, ordinaryZone()));
    }
    return text.toString();
  }

  @Explain(
      displayName = "estimate",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getEstimate() {
    return estimate;
  }

  public void setEstimate(String estimate) {
    this.estimate = estimate;
  }

  private Zone ordinaryZone() {
    return grid.zones().stream().filter(Zone::isOrdinary).findFirst().get();
  }

  private String shares(Zone zone) {
    StringJoiner text = new StringJoiner(", ");
    for (int attribute = 0; attribute < conditions.size(); attribute++) {
      text.add(letter(attribute) + "=" + zone.share(attribute));
    }
    for (int input = 0; input < ports(); input++) {
      int share = zone.share(conditions.size() + input);
      if (share > 1) {
        text.add("rows of " + inputNames.get(input) + "=" + share);
      }
    }
    return text + (zone.cells() == 1 ? " (1 cell)" : " (" + zone.cells() + " cells)");
  }

  /** A to Z, then A1 to Z1, and so on. */
  private static String letter(int attribute) {
    return (char) ('A' + attribute % 26) + (attribute < 26 ? "" : "" + attribute / 26);
  }
}
