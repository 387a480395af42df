package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;

class MrQFileIT extends QFileSuite {
  MrQFileIT() {
    super(Engine.MR);
  }

  /** One of each rewrite. All of them would make the build too slow. */
  @Override
  boolean runsByDefault(QFile file) {
    return file.name()
        .matches(".*_fires|multiway_triangle|case_(union_of_aggregates|conditional_join)");
  }
}
