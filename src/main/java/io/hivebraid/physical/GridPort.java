package io.hivebraid.physical;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One port of a {@link MultiwayJoin}. Its rows may be a result that Hive's plan does not have. */
public final class GridPort {
  private final String name;
  private final String keyText;
  private final List<StepInput> inputs;
  private final int[] spreadBy;
  private final Load load;

  /**
   * A port.
   *
   * @param spreadBy the columns that place a row along the port's own dimension of the grid
   */
  public GridPort(String name, String keyText, List<StepInput> inputs, int[] spreadBy, Load load) {
    this.name = name;
    this.keyText = keyText;
    this.inputs = Collections.unmodifiableList(new ArrayList<>(inputs));
    this.spreadBy = spreadBy.clone();
    this.load = load;
  }

  String name() {
    return name;
  }

  String keyText() {
    return keyText;
  }

  public List<StepInput> inputs() {
    return inputs;
  }

  int[] spreadBy() {
    return spreadBy.clone();
  }

  /** For all of its inputs together. */
  public Load load() {
    return load;
  }
}
