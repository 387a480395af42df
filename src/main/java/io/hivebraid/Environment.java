package io.hivebraid;

import io.hivebraid.plan.Unsupported;
import org.apache.hadoop.hive.conf.HiveConf;

/** The set-ups in which Braid leaves every query alone. */
final class Environment {
  private Environment() {}

  static void check(HiveConf conf) throws Unsupported {
    Unsupported.when(
        "tez".equals(conf.get("hive.execution.engine"))
            && "llap".equalsIgnoreCase(conf.get("hive.execution.mode")),
        "hive.execution.mode is llap, and LLAP's daemons do not get added jars");
    Unsupported.when(
        conf.getBoolean("hive.exec.infer.bucket.sort", false),
        "hive.exec.infer.bucket.sort would record buckets and an order that cells do not have");
  }
}
