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
            "workload_others|table_formats|write_buckets|multiway_(conditions|declined|chain|keys|star)");
  }
}
