package io.hivebraid.validate;

import com.google.common.primitives.Ints;
import io.hivebraid.compat.Descs;
import io.hivebraid.physical.AggregateCall;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.Join;
import io.hivebraid.physical.Operation;
import io.hivebraid.physical.Round;
import io.hivebraid.physical.Spread;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.physical.TwoRounds;
import io.hivebraid.plan.Expressions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.collections.CollectionUtils;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;

/** Checks that a step gives the same rows when those of one key are in several cells. */
final class SpreadCheck {
  private SpreadCheck() {}

  static void check(Step step, Fusion fusion) {
    Spread spread = step.partitioning().spread();
    Operation operation = step.operation();
    String fault = "the rows of a key do not meet in " + step.stage();
    if (operation instanceof TwoRounds) {
      Validator.require(fusion.steps().size() == 1 && countsOnce(step), fault);
    } else if (spread != null && operation instanceof Join) {
      JoinDesc join = (JoinDesc) step.stage().root().getConf();
      boolean[] nullSafe = join.getNullSafes();
      Validator.require(
          Arrays.stream(spread.required()).noneMatch(key -> nullSafe != null && nullSafe[key])
              && step.inputs().stream()
                  .allMatch(in -> !spread.cuts(in.port()) || outputsOnce(join, in, spread)),
          fault);
    } else if (spread != null) {
      OperatorDesc desc = step.stage().root().getConf();
      Validator.require(
          desc instanceof GroupByDesc
              && Descs.aggregators((GroupByDesc) desc).stream()
                  .allMatch(
                      call -> !call.getDistinct() && call.getMode().name().startsWith("PARTIAL")),
          fault);
    }
  }

  /** Whether the copies that cutting an input makes of the other ports' rows change nothing. */
  private static boolean outputsOnce(JoinDesc join, StepInput cut, Spread spread) {
    for (JoinCondDesc link : join.getConds()) {
      int type = link.getType();
      boolean isFull = type == JoinDesc.FULL_OUTER_JOIN;
      boolean padsCopies =
          cut.port() < link.getRight()
              ? isFull || type == JoinDesc.RIGHT_OUTER_JOIN
              : isFull || type == JoinDesc.LEFT_OUTER_JOIN;
      boolean outputsPairs =
          isFull
              || type == JoinDesc.INNER_JOIN
              || type == JoinDesc.LEFT_OUTER_JOIN
              || type == JoinDesc.RIGHT_OUTER_JOIN;
      boolean firstSliceDecides =
          join.getConds().length == 1
              && spread.spreadBy(cut) == null
              && CollectionUtils.isEmpty(join.getResidualFilterExprs())
              && CollectionUtils.isEmpty(join.getFilters().get((byte) cut.port()));
      if (padsCopies ? !firstSliceDecides : cut.port() >= link.getRight() && !outputsPairs) {
        return false;
      }
    }
    return true;
  }

  /** Whether the rows that a DISTINCT call or a finer aggregate takes for one are in one cell. */
  private static boolean countsOnce(Step step) {
    TwoRounds rounds = (TwoRounds) step.operation();
    Round first = rounds.early().get(0);
    int[] copies = rounds.copies();
    List<int[]> distinct = new ArrayList<>();
    for (AggregateCall call : first.calls) {
      if (call.last().getDistinct()) {
        distinct.add(
            call.arguments().stream()
                .mapToInt(value -> Expressions.indexOf(first.input.columns(), value))
                .toArray());
      }
    }
    if (rounds.early().size() > 1) {
      distinct = Collections.singletonList(new int[0]);
    }
    for (int[] arguments : distinct) {
      for (int column : step.inputs().get(0).hashed(step.partitioning())) {
        boolean isBlanked =
            copies != null && arguments.length > 0 && copies[column] != copies[arguments[0]];
        if (!Ints.contains(Ints.concat(first.keys(), arguments), column) && !isBlanked) {
          return false;
        }
      }
    }
    return distinct.isEmpty() || step.partitioning().spread() == null;
  }
}
