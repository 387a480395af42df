package io.hivebraid.physical;

import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.multiway.OutputColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** The rows that a {@link MultiwayJoin} makes, and how they become those of Hive's last join. */
public final class MultiwayOutput {
  private final Schema joined;
  private final OutputColumns places;
  private final List<ExprNodeDesc> conditions;
  private final Map<String, ExprNodeDesc> projection;
  private final double matches;
  private final double probes;

  /**
   * An output.
   *
   * @param joined the columns of the combinations whose keys agree
   * @param places where each of those stands in the ports
   * @param conditions what a combination has to meet, in the order of testing
   * @param projection the final columns; null if they are the joined ones
   * @param matches the estimated combinations
   * @param probes the estimated combinations of some ports that a later port rules out
   */
  public MultiwayOutput(
      Schema joined,
      OutputColumns places,
      List<ExprNodeDesc> conditions,
      Map<String, ExprNodeDesc> projection,
      double matches,
      double probes) {
    this.joined = joined;
    this.places = places;
    this.conditions = Collections.unmodifiableList(new ArrayList<>(conditions));
    this.projection = projection == null ? null : Collections.unmodifiableMap(projection);
    this.matches = matches;
    this.probes = probes;
  }

  MultiwayOutput withConditions(UnaryOperator<ExprNodeDesc> equivalent) {
    List<ExprNodeDesc> others = conditions.stream().map(equivalent).collect(Collectors.toList());
    return new MultiwayOutput(joined, places, others, projection, matches, probes);
  }

  Schema joined() {
    return joined;
  }

  OutputColumns places() {
    return places;
  }

  public List<ExprNodeDesc> conditions() {
    return conditions;
  }

  public Map<String, ExprNodeDesc> projection() {
    return projection;
  }

  public double matches() {
    return matches;
  }

  public double probes() {
    return probes;
  }
}
