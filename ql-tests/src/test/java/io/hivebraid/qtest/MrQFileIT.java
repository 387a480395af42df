package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;

class MrQFileIT extends QFileSuite {
  MrQFileIT() {
    super(Engine.MR);
  }
}
