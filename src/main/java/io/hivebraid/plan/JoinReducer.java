package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/** A shuffle join: Hive's merge join, common join or dynamically partitioned hash join. */
public final class JoinReducer extends Reducer {
  private final JoinDesc desc;

  JoinReducer(Stage stage) throws Declined {
    super(stage);
    desc = (JoinDesc) stage.root().getConf();
    Declined.when(desc.isFixedAsSorted(), "a later step relies on the join's sort order");
    Declined.when(
        desc.getHandleSkewJoin(), "it is a skew join", "SET hive.optimize.skewjoin=false;");
    for (int port = 0; port < ports(); port++) {
      Declined.when(
          desc.getTagOrder()[port] != port,
          "a STREAMTABLE hint reorders the join",
          "remove the hint");
      Declined.when(stage.inputs(port).isEmpty(), "one side of the join is not shuffled");
    }
    for (JoinCondDesc condition : desc.getConds()) {
      Declined.when(condition.getType() == JoinDesc.UNIQUE_JOIN, "it is a UNIQUEJOIN");
    }
    for (Shuffle input : stage.inputs()) {
      Declined.when(
          !Expressions.types(joinKeys(input))
              .equals(Expressions.types(joinKeys(stage.inputs().get(0)))),
          "the two sides of the join have keys of different types",
          "CAST the keys to one type");
      Declined.when(
          input.hasFields() && !sameExpressions(Descs.partitionCols(input.desc()), joinKeys(input)),
          "the join is partitioned on something other than its keys");
    }
  }

  private static boolean sameExpressions(List<ExprNodeDesc> one, List<ExprNodeDesc> other) {
    return one != null && ExprNodeDescUtils.isSame(one, other);
  }

  @Override
  public String label() {
    return "join";
  }

  public JoinDesc desc() {
    return desc;
  }

  public int ports() {
    return desc.getTagOrder().length;
  }

  @Override
  public List<ExprNodeDesc> keys(Shuffle input) {
    return joinKeys(input);
  }

  private List<ExprNodeDesc> joinKeys(Shuffle input) {
    return input.hasFields()
        ? Descs.keyCols(input.desc())
        : ((MapJoinDesc) desc).getKeys().get((byte) input.port());
  }

  /** Whether NULL matches NULL in a key. */
  public boolean isNullSafe(int key) {
    return desc.getNullSafes() != null && desc.getNullSafes()[key];
  }

  /** A port's output columns, as expressions on the rows that it receives. */
  public List<ExprNodeDesc> values(int port) {
    return desc.getExprs().get((byte) port);
  }

  /** The names of a port's output columns. The join's output is all of these, port by port. */
  public List<String> outputNames(int port) {
    int first = IntStream.range(0, port).map(earlier -> values(earlier).size()).sum();
    return desc.getOutputColumnNames().subList(first, first + values(port).size());
  }

  /** The conditions, on the join's output, that a pair must meet besides having equal keys. */
  public List<ExprNodeDesc> residual() {
    List<ExprNodeDesc> residual = desc.getResidualFilterExprs();
    return residual == null ? Collections.emptyList() : residual;
  }

  /** A port's conditions in the ON clause of an outer join, on the rows that it receives. */
  public List<ExprNodeDesc> filters(int port) {
    List<ExprNodeDesc> filters = desc.getFilters().get((byte) port);
    return filters == null ? Collections.emptyList() : filters;
  }

  public boolean isInner() {
    return isInner(desc);
  }

  static boolean isInner(JoinDesc join) {
    return Arrays.stream(join.getConds()).allMatch(cond -> cond.getType() == JoinDesc.INNER_JOIN);
  }

  /** Whether the join may output NULLs in place of a port's row. */
  public static boolean isPadded(JoinDesc join, int port) {
    for (JoinCondDesc condition : join.getConds()) {
      int type = condition.getType();
      boolean padsLeft = type == JoinDesc.RIGHT_OUTER_JOIN || type == JoinDesc.FULL_OUTER_JOIN;
      boolean padsRight = type != JoinDesc.INNER_JOIN && type != JoinDesc.RIGHT_OUTER_JOIN;
      if (padsLeft && port < condition.getRight() || padsRight && port == condition.getRight()) {
        return true;
      }
    }
    return false;
  }

  @Override
  Set<Integer> keysEqualToOutput(ExprNodeDesc value) {
    Set<Integer> equal = new TreeSet<>();
    for (int port = 0; port < ports(); port++) {
      if (!isPadded(desc, port)) {
        equal.addAll(keysOfPort(value, port));
      }
    }
    equal.addAll(coalescedKeys(value));
    return equal;
  }

  private Set<Integer> keysOfPort(ExprNodeDesc value, int port) {
    List<String> names = outputNames(port);
    ExprNodeDesc received =
        Expressions.substitute(
            value,
            column -> {
              int index = names.indexOf(column.getColumn());
              return index < 0 ? null : values(port).get(index);
            });
    return keysEqualToInput(received, port);
  }

  /** Each row of a full outer join has the key on one side at least, and else NULL. */
  private Set<Integer> coalescedKeys(ExprNodeDesc value) {
    Set<Integer> equal = new TreeSet<>();
    List<ExprNodeDesc> sides = Expressions.coalesced(value);
    boolean coalescesTwoColumns =
        sides.size() == 2 && sides.stream().allMatch(ExprNodeColumnDesc.class::isInstance);
    for (int first = 0; coalescesTwoColumns && ports() == 2 && first < 2; first++) {
      Set<Integer> both = keysOfPort(sides.get(0), first);
      both.retainAll(keysOfPort(sides.get(1), 1 - first));
      equal.addAll(both);
    }
    equal.removeIf(key -> !keyTypes().get(key).equals(value.getTypeInfo()));
    return equal;
  }
}
