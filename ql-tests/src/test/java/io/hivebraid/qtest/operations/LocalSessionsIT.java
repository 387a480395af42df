package io.hivebraid.qtest.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cli.hive.Engine;
import io.hivebraid.cli.rows.ResultRows;
import io.hivebraid.qtest.SharedHive;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** In local mode the tasks of all sessions share a process, though each has its own Braid. */
class LocalSessionsIT {
  /** The second query needs classes that the closed session never loaded. */
  @ParameterizedTest
  @EnumSource(Engine.class)
  void sessionsFollowEachOtherAndTakeTurns(Engine engine) throws Exception {
    ResultRows fused;
    ResultRows triangles;
    try (Shop closed = new Shop(engine)) {
      fused = closed.runStock(Shop.FUSED);
      triangles = closed.runStock(Shop.TRIANGLES);
      closed.assertRewrites(Shop.FUSED);
      Shop.assertSameRows(fused, closed.run(Shop.FUSED));
    }
    try (Shop one = new Shop(engine);
        Shop other = new Shop(engine)) {
      Shop.assertSameRows(triangles, one.run(Shop.TRIANGLES));
      Shop.assertSameRows(fused, other.run(Shop.FUSED));
      Shop.assertSameRows(fused, one.run(Shop.FUSED));
    }
  }

  /** Hive's own local tasks cannot all run at once, so this reads plans as they would. */
  @Test
  void concurrentSessionsEachReadPlansWithTheirOwnClasses() throws Exception {
    Callable<Void> session = LocalSessionsIT::readPlansInALoaderOfItsOwn;
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      for (Future<Void> done : threads.invokeAll(List.of(session, session, session))) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private static Void readPlansInALoaderOfItsOwn() throws Exception {
    URL[] jar = {SharedHive.pluginJar().toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(jar, LocalSessionsIT.class.getClassLoader())) {
      Thread.currentThread().setContextClassLoader(loader);
      // A session plans before it runs anything.
      Class.forName("io.hivebraid.Pipeline", true, loader);
      Class<?> demux = loader.loadClass("io.hivebraid.runtime.operator.DemuxOperator");
      List<Object> plan =
          new ArrayList<>(List.of(SerializationUtilities.createNewKryo().newInstance(demux)));
      for (int round = 0; round < 200; round++) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SerializationUtilities.serializePlan(plan, bytes);
        List<?> read =
            SerializationUtilities.deserializePlan(
                new ByteArrayInputStream(bytes.toByteArray()), ArrayList.class);
        assertThat(read.get(0).getClass()).isSameAs(demux);
      }
    }
    return null;
  }
}
