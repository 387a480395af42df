package io.hivebraid.plan;

import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.io.Input;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/** Deep copies of parts of a plan, made as Hive makes them when it ships a plan. */
public final class Copies {
  private Copies() {}

  @SuppressWarnings("unchecked") // Kryo gives back the class that it was given.
  public static <T> T of(T original) {
    Kryo kryo = SerializationUtilities.borrowKryo();
    try (Output out = new Output(256, -1)) {
      kryo.writeClassAndObject(out, original);
      Object copy = kryo.readClassAndObject(new Input(out.toBytes()));
      if (original instanceof ReduceSinkDesc) {
        // Tasks do not need this mark, so it is not shipped. The planner does.
        ((ReduceSinkDesc) copy).setDeduplicated(((ReduceSinkDesc) original).isDeduplicated());
      }
      return (T) copy;
    } finally {
      SerializationUtilities.releaseKryo(kryo);
    }
  }
}
