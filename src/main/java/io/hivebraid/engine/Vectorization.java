package io.hivebraid.engine;

import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.optimizer.physical.PhysicalContext;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** Runs Hive's Vectorizer, which the hook has held back. */
public final class Vectorization {
  private Vectorization() {}

  public static void run(HiveConf conf, List<Task<?>> rootTasks) throws SemanticException {
    if (conf.getBoolVar(HiveConf.ConfVars.HIVE_VECTORIZATION_ENABLED)) {
      new Vectorizer().resolve(new PhysicalContext(conf, null, new Context(conf), rootTasks, null));
    }
  }
}
