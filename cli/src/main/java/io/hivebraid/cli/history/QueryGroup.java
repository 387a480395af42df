package io.hivebraid.cli.history;

import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptStatement;

/** The successful runs of the statements of one database that differ only in their literals. */
public final class QueryGroup {
  private Run latest;
  private int runs;
  private double seconds;
  private int rewrittenRuns;
  private double rewrittenSeconds;

  void add(Run run) {
    if (latest == null || latest.time().compareTo(run.time()) <= 0) {
      latest = run;
    }
    runs++;
    seconds += run.seconds();
    if (run.rewritten()) {
      rewrittenRuns++;
      rewrittenSeconds += run.seconds();
    }
  }

  /** The text of the latest run, whose partitions are the likeliest to be there still. */
  public String sql() {
    return latest.sql();
  }

  /** The same without its comments. */
  public ScriptStatement statement() {
    return Script.parse("", sql()).statements().get(0);
  }

  /** Null if the log does not tell. */
  public String database() {
    return latest.database();
  }

  public int runs() {
    return runs;
  }

  public double seconds() {
    return seconds;
  }

  /** The runs that were on Braid's plan already. */
  public int rewrittenRuns() {
    return rewrittenRuns;
  }

  public double rewrittenSeconds() {
    return rewrittenSeconds;
  }
}
