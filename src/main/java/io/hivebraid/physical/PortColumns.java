package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Reducer;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The columns that one port of a step receives, each once. A port has several shuffles when a UNION
 * ALL feeds it, and a column is then one expression for each.
 */
final class PortColumns {
  /** A value as each shuffle computes it, on the output of its source. */
  interface Source {
    ExprNodeDesc in(Shuffle shuffle) throws Declined;
  }

  private final List<Shuffle> shuffles;
  private final boolean dropsPartial;
  private final List<List<ExprNodeDesc>> columns = new ArrayList<>();

  /**
   * A port without columns.
   *
   * @param dropsPartial whether the rows are taken from above each shuffle's partial aggregate
   */
  PortColumns(List<Shuffle> shuffles, boolean dropsPartial) {
    this.shuffles = shuffles;
    this.dropsPartial = dropsPartial;
  }

  /** The position of a value that the receiving operator computes. */
  int addReceived(ExprNodeDesc received) throws Declined {
    return addSent(shuffle -> shuffle.resolve(received));
  }

  /** The position of a value on the rows that Hive would shuffle. */
  int addSent(Source source) throws Declined {
    return add(shuffle -> onSource(source.in(shuffle), shuffle));
  }

  /** A value on the rows that Hive would shuffle, rewritten on those that the port takes. */
  ExprNodeDesc onSource(ExprNodeDesc sent, Shuffle shuffle) throws Declined {
    ExprNodeDesc value =
        dropsPartial ? Lineage.through(sent, shuffle.source()) : Expressions.copy(sent);
    Declined.when(value == null, "it shuffles an expression that Braid does not know");
    return value;
  }

  /** The position of a value on the rows that the port takes. */
  int add(Source source) throws Declined {
    List<ExprNodeDesc> column = new ArrayList<>();
    for (Shuffle shuffle : shuffles) {
      column.add(source.in(shuffle));
    }
    Declined.when(
        Expressions.types(column).stream().distinct().count() > 1,
        "the branches of its UNION ALL differ in the type of a column");
    for (int position = 0; position < columns.size(); position++) {
      if (ExprNodeDescUtils.isSame(columns.get(position), column)) {
        return position;
      }
    }
    columns.add(column);
    return columns.size() - 1;
  }

  int[] addKeys(Reducer reducer) throws Declined {
    int[] keys = new int[reducer.keyTypes().size()];
    for (int i = 0; i < keys.length; i++) {
      int key = i;
      keys[key] = addSent(shuffle -> reducer.keys(shuffle).get(key));
    }
    return keys;
  }

  List<Shuffle> shuffles() {
    return shuffles;
  }

  /** The operator whose output the port takes from a shuffle's stage. */
  Operator<?> source(Shuffle shuffle) {
    return dropsPartial ? Operators.parent(shuffle.source()) : shuffle.source();
  }

  List<TypeInfo> types() {
    return columns.stream().map(column -> column.get(0).getTypeInfo()).collect(Collectors.toList());
  }

  Schema schema() {
    return numbered(types());
  }

  static Schema numbered(List<TypeInfo> types) {
    return new Schema(
        IntStream.range(0, types.size()).mapToObj(i -> "_col" + i).collect(Collectors.toList()),
        types);
  }

  /** The inputs, once all columns have been added. */
  List<StepInput> inputs(int[] keys) {
    List<StepInput> inputs = new ArrayList<>();
    for (Shuffle shuffle : shuffles) {
      int member = inputs.size();
      inputs.add(
          new StepInput(
              shuffle,
              source(shuffle),
              dropsPartial ? shuffle.source() : shuffle.sink(),
              shuffle.port(),
              columns.stream().map(column -> column.get(member)).collect(Collectors.toList()),
              keys));
    }
    return Collections.unmodifiableList(inputs);
  }
}
