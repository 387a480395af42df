package io.hivebraid.plan;

import java.util.ArrayList;
import java.util.Collections;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Deep copies of parts of a plan, made as Hive makes them when it ships a plan. */
public final class Copies {
  private Copies() {}

  public static <T> T of(T original) {
    // Hive takes only what is Serializable, which a list is and its item need not be.
    String text =
        SerializationUtilities.serializeObject(
            new ArrayList<>(Collections.singletonList(original)));
    @SuppressWarnings("unchecked") // It is a copy of the list above.
    T copy = (T) SerializationUtilities.deserializeObject(text, ArrayList.class).get(0);
    if (original instanceof ReduceSinkDesc) {
      // Tasks do not need this mark, so it is not shipped. The planner does.
      ((ReduceSinkDesc) copy).setDeduplicated(((ReduceSinkDesc) original).isDeduplicated());
    }
    return copy;
  }
}
