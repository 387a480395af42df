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
            "workload_others|table_formats|keys_types|write_(buckets|views)|declined_order"
                + "|shape_(arithmetic|sets|shortcuts|map_joins)"
                + "|multiway_(conditions|cycles|declined|chain|keys|star|skew)");
  }
}
