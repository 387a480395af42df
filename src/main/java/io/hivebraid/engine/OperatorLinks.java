package io.hivebraid.engine;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Links operators. {@link UndoLog#remember(BaseWork)} is what lets this be undone. */
final class OperatorLinks {
  private OperatorLinks() {}

  /** Makes an operator the last child of another. */
  static void link(Operator<?> parent, Operator<?> child) {
    parent.getChildOperators().add(child);
    child.getParentOperators().add(parent);
  }

  /** Takes a child away from a parent. It keeps its parents, as it is not used again. */
  static void cut(Operator<?> parent, Operator<?> child) {
    parent.getChildOperators().remove(child);
  }

  /** Gives an operator's children to another. Each keeps its place among a map join's inputs. */
  static void moveChildren(Operator<?> from, Operator<?> to, List<Operator<?>> children) {
    for (Operator<?> child : new ArrayList<>(children)) {
      child.replaceParent(from, to);
      from.getChildOperators().remove(child);
      to.getChildOperators().add(child);
    }
  }

  static void moveChildren(Operator<?> from, Operator<?> to) {
    moveChildren(from, to, from.getChildOperators());
  }
}
