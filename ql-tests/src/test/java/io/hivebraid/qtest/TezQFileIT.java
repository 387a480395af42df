package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;

class TezQFileIT extends QFileSuite {
  TezQFileIT() {
    super(Engine.TEZ);
  }

  /** All but the slowest, which would take the build past twenty minutes on a slow machine. */
  @Override
  boolean runsByDefault(QFile file) {
    return !file.name()
        .matches(
            "workload_others|table_formats|keys_types|shape_(arithmetic|sets)|write_(buckets|views)"
                + "|multiway_(conditions|declined|chain|keys|star|skew)");
  }
}
