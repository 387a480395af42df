package io.hivebraid.engine;

import io.hivebraid.plan.Plan;
import io.hivebraid.rewrite.Decisions;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/** One engine's graph of work: the reader and the writer of one {@link Plan}. */
public interface Dag {
  /** Describes the graph, and changes nothing. */
  Plan read(boolean asksForOrder);

  /** Has the splicer change the operators, and connects the vertices to match. */
  void write(Decisions decisions, Splicer splicer, Surgery surgery) throws SemanticException;

  /** The map and reduce works that may hold a part of a rewrite. */
  List<BaseWork> works();

  /**
   * Completes the graph, whose operators are now final, and checks it.
   *
   * @throws IllegalStateException if the engine could not run it
   */
  void finish();
}
