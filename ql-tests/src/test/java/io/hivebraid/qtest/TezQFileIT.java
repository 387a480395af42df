package io.hivebraid.qtest;

import io.hivebraid.cli.hive.Engine;

class TezQFileIT extends QFileSuite {
  TezQFileIT() {
    super(Engine.TEZ);
  }
}
