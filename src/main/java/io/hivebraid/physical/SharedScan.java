package io.hivebraid.physical;

import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Scans of one table that run as one, with the OR of their filters and all of their columns. */
public final class SharedScan {
  private final List<Stage> scans;

  /** The first scan stays and takes over the operators of the others. */
  public SharedScan(List<Stage> scans) {
    this.scans = Collections.unmodifiableList(new ArrayList<>(scans));
  }

  /** Stages whose root is a {@code TableScanOperator}. */
  public List<Stage> scans() {
    return scans;
  }

  public Stage keeper() {
    return scans.get(0);
  }
}
