package io.hivebraid.transform;

import io.hivebraid.compat.Descs;
import io.hivebraid.config.Settings;
import io.hivebraid.physical.Finding;
import io.hivebraid.physical.Partitioning;
import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Reducer;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.codec.Codec;
import io.hivebraid.runtime.operator.HeldRows;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.PTFOperator;
import org.apache.hadoop.hive.ql.exec.UDTFOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** A correlation between two stages: the pairs of their keys on which they could share cells. */
final class Correlation {
  final Finding.Kind kind;
  final Stage one;
  final Stage other;

  /** The shuffle into {@code other}, which names the keys for the user. */
  final Shuffle shuffle;

  private final Set<List<Integer>> equalKeys = new LinkedHashSet<>();
  private Declined obstacle;

  private Correlation(Finding.Kind kind, Stage one, Shuffle shuffle) {
    this.kind = kind;
    this.one = one;
    this.other = shuffle.to();
    this.shuffle = shuffle;
  }

  /**
   * The correlation along a shuffle: which of the receiver's keys hold the sender's on every row.
   */
  static Correlation jobFlow(Shuffle shuffle) {
    Correlation correlation = new Correlation(Finding.Kind.JOB_FLOW, shuffle.from(), shuffle);
    try {
      Reducer sender = shuffle.from().reducer();
      List<ExprNodeDesc> keys = keys(shuffle);
      for (int key = 0; key < keys.size(); key++) {
        for (int own : sender.keysEqualTo(keys.get(key), shuffle.source())) {
          if (Codec.encodesAlike(sender.keyTypes().get(own), keys.get(key).getTypeInfo())) {
            correlation.equalKeys.add(Arrays.asList(own, key));
          }
        }
      }
      checkPath(shuffle.source(), shuffle.from());
    } catch (Declined reason) {
      correlation.obstacle = reason.at(shuffle.from());
    }
    return correlation;
  }

  /**
   * The correlation between two shuffles of one table, given each key as an expression on its scan.
   */
  static Correlation transit(
      Shuffle one, List<ExprNodeDesc> oneKeys, Shuffle other, List<ExprNodeDesc> otherKeys) {
    Correlation correlation = new Correlation(Finding.Kind.TRANSIT, one.to(), other);
    for (int i = 0; i < oneKeys.size(); i++) {
      for (int j = 0; j < otherKeys.size(); j++) {
        if (oneKeys.get(i) != null && oneKeys.get(i).isSame(otherKeys.get(j))) {
          correlation.equalKeys.add(Arrays.asList(i, j));
        }
      }
    }
    return correlation;
  }

  /** What a shuffle is partitioned on, also where its receiver cannot run on cells. */
  static List<ExprNodeDesc> keys(Shuffle shuffle) {
    try {
      return shuffle.to().reducer().keys(shuffle);
    } catch (Declined declined) {
      return !shuffle.hasFields() || Descs.partitionCols(shuffle.desc()) == null
          ? Collections.emptyList()
          : Descs.partitionCols(shuffle.desc());
    }
  }

  /** Every operator between two fused steps must be able to give up its rows after each cell. */
  private static void checkPath(Operator<?> operator, Stage stage) throws Declined {
    if (operator == stage.root()) {
      return;
    }
    if (operator instanceof MapJoinOperator) {
      Declined.when(
          ((MapJoinOperator) operator).getConf().isHybridHashJoin(),
          "a hybrid grace hash join between them outputs rows only at its end",
          "SET hive.mapjoin.hybridgrace.hashtable=false;");
    }
    Declined.when(
        (operator instanceof MapJoinOperator
                || operator instanceof PTFOperator
                || operator instanceof GroupByOperator)
            && !HeldRows.isSupported(),
        "on this release of Hive, a window, aggregate or map join cannot run between fused steps");
    Declined.when(
        operator instanceof UDTFOperator
            && !Expressions.isBuiltIn(
                ((UDTFOperator) operator).getConf().getGenericUDTF().getClass()),
        "a user's table function between them may output rows only at its end");
    for (Operator<?> parent : Operators.parents(operator)) {
      checkPath(parent, stage);
    }
  }

  /** Whether the stages have a key in common, whether or not it can be used. */
  boolean exists() {
    return !equalKeys.isEmpty();
  }

  /** Whether both stages have keys, although the first one's could not be read. */
  boolean mightExist() {
    return obstacle != null
        && Stream.of(one, other)
            .allMatch(stage -> stage.inputs().stream().anyMatch(input -> !keys(input).isEmpty()));
  }

  void requireUsable(Settings settings) throws Declined {
    if (obstacle != null) {
      throw obstacle;
    }
    Declined.unlessOn(
        settings, kind == Finding.Kind.JOB_FLOW ? Settings.JOB_FLOW : Settings.TRANSIT);
  }

  /** What a partitioning of the first stage is in terms of the second one's keys. */
  Partitioning carries(Partitioning first) {
    return first.seenAs(
        keys ->
            equalKeys.stream()
                .filter(pair -> obstacle == null && keys.contains(pair.get(0)))
                .map(pair -> pair.get(1))
                .collect(Collectors.toSet()));
  }

  Finding finding(Names names) {
    List<ExprNodeDesc> common =
        equalKeys.stream()
            .map(pair -> pair.get(1))
            .distinct()
            .map(keys(shuffle)::get)
            .collect(Collectors.toList());
    String keys = common.isEmpty() ? null : names.of(common, shuffle.source());
    return new Finding(kind, subject(names), keys, Arrays.asList(one, other));
  }

  private String subject(Names names) {
    if (kind == Finding.Kind.JOB_FLOW) {
      return names.of(one)
          + (shuffle.isBroadcast() ? ", broadcast to " : ", then ")
          + names.of(other);
    }
    Stage source = shuffle.from();
    String rows = source.isScan() ? Names.table(source.root()) : "the " + names.of(source);
    return rows
        + ", shuffled "
        + (one == other
            ? "twice by " + names.of(one)
            : "by " + names.of(one) + " and " + names.of(other));
  }

  /** Which keys of the second stage are shared. */
  Set<Integer> sharedKeys() {
    return equalKeys.stream().map(pair -> pair.get(1)).collect(Collectors.toSet());
  }
}
