package io.hivebraid.cli.hive;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hive.com.esotericsoftware.kryo.util.Pool;

/**
 * Hive's pooled plan readers remember classes by name. On a cluster each session has its own task
 * processes; here, one session's tasks would get the classes that another loaded by ADD JAR.
 */
final class PlanReaders {
  private static HiveSession owner;

  private PlanReaders() {}

  /** Drops the readers that any other session has used. */
  static synchronized void handTo(HiveSession session) {
    if (owner == session) {
      return;
    }
    owner = session;
    try {
      ((Pool<?>) FieldUtils.readStaticField(SerializationUtilities.class, "kryoPool", true))
          .clear();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
