package io.hivebraid.correlation;

import io.hivebraid.plan.Aggregations;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Step;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.Finding;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.operator.HeldRows;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** A correlation between two stages: the pairs of their keys on which they could share cells. */
final class Link {
  final Finding.Kind kind;
  final Stage one;
  final Stage other;

  /** The shuffle into {@code other}, which names the keys for the user. */
  final Shuffle shuffle;

  private final Set<List<Integer>> equalKeys = new LinkedHashSet<>();
  private String obstacle;

  private Link(Finding.Kind kind, Stage one, Shuffle shuffle) {
    this.kind = kind;
    this.one = one;
    this.other = shuffle.to();
    this.shuffle = shuffle;
  }

  /** The link along a shuffle: which of the receiver's keys hold the sender's on every row. */
  static Link jobFlow(Shuffle shuffle) {
    Link link = new Link(Finding.Kind.JOB_FLOW, shuffle.from(), shuffle);
    try {
      Step sender = shuffle.from().step();
      List<ExprNodeDesc> keys = keys(shuffle);
      for (int key = 0; key < keys.size(); key++) {
        for (int own : sender.keysEqualTo(keys.get(key), shuffle.tap())) {
          if (Codec.encodesAlike(sender.keyTypes().get(own), keys.get(key).getTypeInfo())) {
            link.equalKeys.add(Arrays.asList(own, key));
          }
        }
      }
      checkPath(shuffle.tap());
    } catch (Unsupported reason) {
      link.obstacle = reason.getMessage();
    }
    return link;
  }

  /** The link between two shuffles of one table, given each key as an expression on its scan. */
  static Link transit(
      Shuffle one, List<ExprNodeDesc> oneKeys, Shuffle other, List<ExprNodeDesc> otherKeys) {
    Link link = new Link(Finding.Kind.TRANSIT, one.to(), other);
    for (int i = 0; i < oneKeys.size(); i++) {
      for (int j = 0; j < otherKeys.size(); j++) {
        if (oneKeys.get(i) != null && oneKeys.get(i).isSame(otherKeys.get(j))) {
          link.equalKeys.add(Arrays.asList(i, j));
        }
      }
    }
    return link;
  }

  /** What a shuffle is partitioned on, also where its receiver cannot run on cells. */
  static List<ExprNodeDesc> keys(Shuffle shuffle) {
    try {
      return shuffle.to().step().keys(shuffle);
    } catch (Unsupported declined) {
      return shuffle.isLocal() || shuffle.desc().getPartitionCols() == null
          ? Collections.emptyList()
          : shuffle.desc().getPartitionCols();
    }
  }

  /** Every operator between two fused steps must be able to give up its rows after each cell. */
  private static void checkPath(Operator<?> operator) throws Unsupported {
    boolean follows = !Operators.parents(operator).isEmpty();
    if (operator instanceof MapJoinOperator && follows) {
      Unsupported.when(
          ((MapJoinOperator) operator).getConf().isHybridHashJoin(),
          "a hybrid grace hash join between them outputs rows only at its end");
    }
    Unsupported.when(
        (operator instanceof MapJoinOperator || operator instanceof PTFOperator)
            && follows
            && !HeldRows.isSupported(),
        "on this release of Hive, a window or map join cannot run between fused steps");
    Unsupported.when(
        operator instanceof UDTFOperator
            && !Aggregations.isBuiltIn(
                ((UDTFOperator) operator).getConf().getGenericUDTF().getClass()),
        "a user's table function between them may output rows only at its end");
    for (Operator<?> parent : Operators.parents(operator)) {
      checkPath(parent);
    }
  }

  /** Whether the stages have a key in common, whether or not it can be used. */
  boolean exists() {
    return !equalKeys.isEmpty();
  }

  /** Why the keys cannot be used or could not be compared; null if there is no such reason. */
  String obstacle() {
    return obstacle;
  }

  boolean joins(int keyOfOne, int keyOfOther) {
    return obstacle == null && equalKeys.contains(Arrays.asList(keyOfOne, keyOfOther));
  }

  /** The common keys, as expressions on the shuffle's tap. */
  List<ExprNodeDesc> commonKeys() {
    return equalKeys.stream()
        .map(pair -> pair.get(1))
        .distinct()
        .map(keys(shuffle)::get)
        .collect(Collectors.toList());
  }
}
