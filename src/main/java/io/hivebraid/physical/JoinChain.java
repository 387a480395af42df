package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.JoinReducer;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** One of Hive's joins seen as a chain: port 0 with port 1, that with port 2, and so on. */
final class JoinChain {
  private final JoinReducer reducer;
  private final JoinCondDesc[] conditions;

  JoinChain(JoinReducer reducer) {
    this.reducer = reducer;
    this.conditions = reducer.desc().getConds();
  }

  /** Declines the joins of three or more inputs that do not mean the same as a chain. */
  void check() throws Declined {
    Declined.when(conditions.length != reducer.ports() - 1, "the join is not a chain");
    for (int i = 0; i < conditions.length; i++) {
      Declined.when(
          conditions[i].getRight() != i + 1
              || conditions[i].getLeft() > i
              || isOnlyProbed(conditions[i].getLeft()),
          "the join is not a chain");
    }
    boolean mixed = reducer.ports() > 2 && !reducer.isInner();
    Declined.when(
        mixed && !reducer.residual().isEmpty(),
        "Hive has merged several joins, not all inner, under one residual condition");
    Declined.when(
        !reducer.desc().isNoOuterJoin()
            && Arrays.stream(conditions, 0, conditions.length - 1)
                .anyMatch(link -> link.getType() == JoinDesc.ANTI_JOIN),
        "Hive has merged an anti join with an outer join, and then keeps rows that have a match");
    for (int key = 0; key < reducer.keyTypes().size(); key++) {
      Declined.when(
          mixed && reducer.isNullSafe(key),
          "Hive has merged several joins, not all inner, on a null-safe key");
      Declined.when(
          (reducer.stage().root() instanceof MapJoinOperator || reducer.stage().mapJoinBytes() > 0)
              && reducer.keyTypes().get(key).getCategory() != ObjectInspector.Category.PRIMITIVE,
          "Hive's hash join and merge join disagree on NULLs inside a nested key");
    }
    int[][] filterMap = reducer.desc().getFilterMap();
    for (int port = 0; port < reducer.ports(); port++) {
      Declined.when(
          !reducer.filters(port).isEmpty() && (filterMap == null || filterMap[port] == null),
          "the join has a filter that belongs to none of its conditions");
    }
  }

  /** Whether a port is the right side of a semi or anti join. */
  boolean isOnlyProbed(int port) {
    return port > 0
        && (conditions[port - 1].getType() == JoinDesc.LEFT_SEMI_JOIN
            || conditions[port - 1].getType() == JoinDesc.ANTI_JOIN);
  }
}
