package io.hivebraid.correlation;

import io.hivebraid.plan.JoinStep;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.runtime.join.JoinLink;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** One of Hive's joins seen as a chain: port 0 with port 1, that with port 2, and so on. */
final class JoinChain {
  private final JoinStep step;
  private final JoinCondDesc[] conditions;

  JoinChain(JoinStep step) {
    this.step = step;
    this.conditions = step.desc().getConds();
  }

  /** Declines the joins of three or more inputs that do not mean the same as a chain. */
  void check() throws Unsupported {
    Unsupported.when(conditions.length != step.ports() - 1, "the join is not a chain");
    for (int i = 0; i < conditions.length; i++) {
      Unsupported.when(
          conditions[i].getRight() != i + 1
              || conditions[i].getLeft() > i
              || isOnlyProbed(conditions[i].getLeft()),
          "the join is not a chain");
    }
    boolean mixed = step.ports() > 2 && !step.isInner();
    Unsupported.when(
        mixed && !step.residual().isEmpty(),
        "Hive has merged several joins, not all inner, under one residual condition");
    for (int key = 0; key < step.keyTypes().size(); key++) {
      Unsupported.when(
          mixed && step.isNullSafe(key),
          "Hive has merged several joins, not all inner, on a null-safe key");
      Unsupported.when(
          step.stage().root() instanceof MapJoinOperator
              && step.keyTypes().get(key).getCategory() != ObjectInspector.Category.PRIMITIVE,
          "Hive's hash join and merge join disagree on NULLs inside a nested key");
    }
    int[][] filterMap = step.desc().getFilterMap();
    for (int port = 0; port < step.ports(); port++) {
      Unsupported.when(
          !step.filters(port).isEmpty() && (filterMap == null || filterMap[port] == null),
          "the join has a filter that belongs to none of its conditions");
    }
  }

  /** Whether a port is the right side of a semi or anti join. */
  boolean isOnlyProbed(int port) {
    return port > 0 && !type(port - 1).outputsPairs();
  }

  JoinLink.Type type(int condition) {
    switch (conditions[condition].getType()) {
      case JoinDesc.INNER_JOIN:
        return JoinLink.Type.INNER;
      case JoinDesc.LEFT_OUTER_JOIN:
        return JoinLink.Type.LEFT_OUTER;
      case JoinDesc.RIGHT_OUTER_JOIN:
        return JoinLink.Type.RIGHT_OUTER;
      case JoinDesc.FULL_OUTER_JOIN:
        return JoinLink.Type.FULL_OUTER;
      case JoinDesc.LEFT_SEMI_JOIN:
        return JoinLink.Type.SEMI;
      case JoinDesc.ANTI_JOIN:
        return JoinLink.Type.ANTI;
      default:
        throw new IllegalArgumentException("Unknown join type " + conditions[condition].getType());
    }
  }
}
