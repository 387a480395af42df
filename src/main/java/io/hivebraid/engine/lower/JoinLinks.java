package io.hivebraid.engine.lower;

import io.hivebraid.physical.Join;
import io.hivebraid.physical.JoinColumns;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Modes;
import io.hivebraid.runtime.join.Condition;
import io.hivebraid.runtime.join.JoinLink;
import io.hivebraid.runtime.join.JoinSide;
import io.hivebraid.runtime.skew.HotKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The two-way joins of a {@link Join}. Every link but the last passes all columns on, so a column
 * keeps its position throughout.
 */
final class JoinLinks {
  private final Join join;
  private final JoinColumns columns;
  private final JoinCondDesc[] conditions;
  private final Modes modes;
  private final HiveConf conf;
  private final HotKeys hotKeys;

  /** The links of a join, whose hot keys may be null. */
  JoinLinks(Join join, HotKeys hotKeys, Modes modes, HiveConf conf) {
    this.hotKeys = hotKeys;
    this.join = join;
    this.columns = join.columns();
    this.conditions = join.reducer().desc().getConds();
    this.modes = modes;
    this.conf = conf;
  }

  List<JoinLink> all() {
    boolean[] nullSafe = new boolean[join.reducer().keyTypes().size()];
    for (int key = 0; key < nullSafe.length; key++) {
      nullSafe[key] = join.reducer().isNullSafe(key);
    }
    List<JoinLink> links = new ArrayList<>();
    List<TypeInfo> joined = new ArrayList<>(columns.types(0));
    for (int i = 0; i < conditions.length; i++) {
      int port = conditions[i].getLeft();
      JoinSide left = side(port, columns.offset(port), columns.leftFilter(i), joined);
      JoinSide right = side(i + 1, 0, columns.rightFilter(i), columns.types(i + 1));
      if (hotKeys != null && conditions.length == 1) {
        left.isCopiedFor(hotKeys, 0);
        right.isCopiedFor(hotKeys, 1);
      }
      joined.addAll(columns.types(i + 1));
      int[] output =
          i == conditions.length - 1
              ? columns.positions(columns.outputNames())
              : IntStream.range(0, joined.size()).toArray();
      links.add(new JoinLink(type(i), left, right, nullSafe, output));
    }
    if (!join.conditions().isEmpty()) {
      addCondition(links.get(links.size() - 1));
    }
    return links;
  }

  private JoinSide side(int port, int offset, int filter, List<TypeInfo> types) {
    return new JoinSide(
        Arrays.stream(columns.keys(port)).map(key -> key + offset).toArray(),
        filter == JoinColumns.NO_FILTER ? JoinSide.NO_FILTER : filter + offset,
        types);
  }

  private JoinLink.Type type(int link) {
    if (link == conditions.length - 1 && join.semiSide() != Join.SemiSide.NONE) {
      return join.semiSide() == Join.SemiSide.LEFT ? JoinLink.Type.SEMI : JoinLink.Type.RIGHT_SEMI;
    }
    switch (conditions[link].getType()) {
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
        throw new IllegalArgumentException("Unknown join type " + conditions[link].getType());
    }
  }

  private void addCondition(JoinLink link) {
    ExprNodeDesc predicate = Expressions.copy(Expressions.and(join.conditions()));
    List<String> tested = new ArrayList<>(Expressions.columns(join.conditions()).keySet());
    Condition condition = new Condition(predicate, columns.schema(tested));
    Operator<?> stock = join.reducer().stage().root();
    if (conf.getBoolVar(HiveConf.ConfVars.HIVE_VECTORIZATION_ENABLED)
        && (!modes.isPinned(stock) || modes.isVectorized(stock))
        && modes.onPlainDecimals().isSafeFilter(predicate)) {
      condition.vectorize(conf);
    }
    link.require(condition, columns.positions(tested));
  }
}
