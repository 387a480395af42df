package io.hivebraid.engine;

import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Plan;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;

/** One engine's graph of work: the reader and the writer of one {@link Plan}. */
public interface Dag {
  /** Describes the graph, and changes nothing. */
  Plan read(Modes modes, boolean asksForOrder);

  /** Has the splicer change the operators, and connects the vertices to match. */
  void write(PhysicalPlan plan, Splicer splicer, UndoLog undoLog)
      throws SemanticException, Declined;

  /** The map and reduce works that may hold a part of a rewrite. */
  List<BaseWork> works();

  /** The scans of a rewrite that no task holds until {@link #finish}. */
  default List<MapWork> newScans() {
    return Collections.emptyList();
  }

  /**
   * Completes the graph, whose operators are now final, and checks it.
   *
   * @throws IllegalStateException if the engine could not run it
   */
  void finish();
}
