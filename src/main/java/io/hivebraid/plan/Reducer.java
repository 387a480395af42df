package io.hivebraid.plan;

import io.hivebraid.compat.Descs;
import io.hivebraid.runtime.codec.Codec;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** What a stage does with its shuffled rows: a join, an aggregate, or a sort for its windows. */
public abstract class Reducer {
  private final Stage stage;

  /** Answers of {@link #keysEqualTo}, which would otherwise branch at every stage of a chain. */
  private final Map<List<Object>, Set<Integer>> equalKeys = new HashMap<>();

  Reducer(Stage stage) {
    this.stage = stage;
  }

  public final Stage stage() {
    return stage;
  }

  /** A word for the user, such as "join". */
  public abstract String label();

  /**
   * The keys that the stage is partitioned on, as expressions on a shuffle's source. The stage is
   * right under any partitioning that brings together the rows that agree on all of them.
   */
  public List<ExprNodeDesc> keys(Shuffle input) {
    return Descs.partitionCols(input.desc());
  }

  public final List<TypeInfo> keyTypes() {
    return Expressions.types(keys(stage.inputs().get(0)));
  }

  /**
   * The keys that a value is known to equal on every row.
   *
   * @param operator one of the stage's operators, on whose output the value is computed
   */
  public final Set<Integer> keysEqualTo(ExprNodeDesc value, Operator<?> operator) {
    return equalKeys.computeIfAbsent(
        Arrays.asList(new ExprNodeDesc.ExprNodeDescEqualityWrapper(value), operator),
        question -> {
          ExprNodeDesc atRoot = Lineage.trace(value, operator, stage.root());
          return atRoot == null ? Collections.emptySet() : keysEqualToOutput(atRoot);
        });
  }

  /** The keys that a value, computed on the output of the stage's root, is known to equal. */
  abstract Set<Integer> keysEqualToOutput(ExprNodeDesc value);

  /** The keys that a value, computed on the rows received at a port, is known to equal. */
  final Set<Integer> keysEqualToInput(ExprNodeDesc value, int port) {
    Set<Integer> equal = new TreeSet<>();
    for (int key = 0; value != null && key < keyTypes().size(); key++) {
      int index = key;
      if (stage.inputs(port).stream().allMatch(input -> isKey(value, input, index))) {
        equal.add(key);
      }
    }
    return equal;
  }

  private boolean isKey(ExprNodeDesc received, Shuffle input, int key) {
    ExprNodeDesc sent;
    try {
      sent = input.resolve(received);
    } catch (Declined unknownColumn) {
      return false;
    }
    ExprNodeDesc wanted = keys(input).get(key);
    ExprNodeDesc origin = Lineage.atOrigin(sent, input.source());
    return sent.isSame(wanted)
        || origin != null && origin.isSame(Lineage.atOrigin(wanted, input.source()))
        || sent instanceof ExprNodeColumnDesc && wereJoined(sent, wanted, input);
  }

  /** Whether two values on a shuffle's source are equal because both are one key of its sender. */
  private static boolean wereJoined(ExprNodeDesc one, ExprNodeDesc other, Shuffle input) {
    TypeInfo type = one.getTypeInfo();
    // Hive may join 0.0 with -0.0, which go to different cells.
    if (input.from().isScan()
        || !Codec.encodesAlike(type, other.getTypeInfo())
        || Expressions.hasFloatingPoint(type)) {
      return false;
    }
    try {
      Reducer sender = input.from().reducer();
      return !Collections.disjoint(
          sender.keysEqualTo(one, input.source()), sender.keysEqualTo(other, input.source()));
    } catch (Declined noKeys) {
      return false;
    }
  }
}
