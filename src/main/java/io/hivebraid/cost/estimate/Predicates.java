package io.hivebraid.cost.estimate;

import static io.hivebraid.cost.estimate.Projections.function;
import static io.hivebraid.cost.estimate.Projections.including;
import static io.hivebraid.cost.estimate.Projections.nameOf;
import static io.hivebraid.cost.estimate.Projections.number;

import io.hivebraid.cost.rows.ColumnEstimate;
import io.hivebraid.cost.rows.RowsEstimate;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicListDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDynamicValueDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFInBloomFilter;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;

/** Estimates the rows that a condition keeps. */
final class Predicates {
  /** The customary share for a condition about which nothing is known. */
  private static final double UNKNOWN = 1.0 / 3;

  /** For an equality on a column without statistics, whose guessed count would make it tiny. */
  private static final double UNKNOWN_EQUALITY = 0.1;

  /** The rate of false positives that Hive builds its Bloom filters for. */
  private static final double BLOOM_ERROR = 0.05;

  private final Function<String, RowsEstimate> bloomKeys;

  /** The function gives, for a dynamic value's id, the keys put into it; null if unknown. */
  Predicates(Function<String, RowsEstimate> bloomKeys) {
    this.bloomKeys = bloomKeys;
  }

  RowsEstimate filter(RowsEstimate rows, ExprNodeDesc condition) {
    return apply(rows, condition).project(rows.names());
  }

  private RowsEstimate apply(RowsEstimate rows, ExprNodeDesc condition) {
    GenericUDF function = function(condition);
    if (function == null) {
      boolean constant = condition instanceof ExprNodeConstantDesc;
      return rows.filter(!constant ? 0.5 : isTrue(condition) ? 1 : 0);
    }
    List<ExprNodeDesc> arguments = condition.getChildren();
    if (function instanceof GenericUDFOPAnd) {
      RowsEstimate left = rows;
      for (ExprNodeDesc argument : arguments) {
        left = apply(left, argument);
      }
      return left;
    } else if (function instanceof GenericUDFOPOr) {
      double none = 1;
      for (ExprNodeDesc argument : arguments) {
        none *= 1 - share(rows, apply(rows, argument));
      }
      return rows.filter(1 - none);
    } else if (function instanceof GenericUDFOPNot) {
      return others(rows, apply(rows, arguments.get(0)));
    } else if (function instanceof GenericUDFInBloomFilter) {
      return inBloomFilter(rows, arguments.get(0), arguments.get(1));
    } else if (arguments.stream().anyMatch(Predicates::isDynamic)) {
      // The range that goes with a Bloom filter, or pruning: each is counted once, elsewhere.
      return rows;
    } else if (function instanceof GenericUDFBetween) {
      RowsEstimate inside =
          between(rows, arguments.get(1), number(arguments.get(2)), number(arguments.get(3)));
      return isTrue(arguments.get(0)) ? others(rows, inside) : inside;
    }
    return arguments.isEmpty() ? rows.filter(UNKNOWN) : test(rows, function, arguments);
  }

  private static RowsEstimate test(
      RowsEstimate input, GenericUDF function, List<ExprNodeDesc> arguments) {
    RowsEstimate rows = including(input, arguments.get(0));
    String name = nameOf(arguments.get(0));
    if (function instanceof GenericUDFOPNotNull) {
      return rows.notNull(name);
    } else if (function instanceof GenericUDFOPNull) {
      ColumnEstimate column = rows.column(name);
      return rows.filter(column.isGuessed() ? UNKNOWN_EQUALITY : column.nullShare());
    } else if (function instanceof GenericUDFIn) {
      return oneOf(rows, arguments.get(0), arguments.subList(1, arguments.size()));
    } else if (function instanceof GenericUDFOPEqual) {
      return equal(rows, arguments.get(0), arguments.get(1));
    } else if (function instanceof GenericUDFOPNotEqual) {
      return others(rows, equal(rows, arguments.get(0), arguments.get(1)));
    } else if (function instanceof GenericUDFOPLessThan) {
      return less(rows, arguments.get(0), arguments.get(1), true);
    } else if (function instanceof GenericUDFOPEqualOrLessThan) {
      return less(rows, arguments.get(0), arguments.get(1), false);
    } else if (function instanceof GenericUDFOPGreaterThan) {
      return less(rows, arguments.get(1), arguments.get(0), true);
    } else if (function instanceof GenericUDFOPEqualOrGreaterThan) {
      return less(rows, arguments.get(1), arguments.get(0), false);
    }
    return rows.filter(UNKNOWN);
  }

  private static RowsEstimate equal(RowsEstimate input, ExprNodeDesc a, ExprNodeDesc b) {
    if (b instanceof ExprNodeConstantDesc) {
      return oneOf(input, a, Collections.singletonList(b));
    } else if (a instanceof ExprNodeConstantDesc) {
      return oneOf(input, b, Collections.singletonList(a));
    }
    RowsEstimate rows = including(including(input, a), b);
    return rows.filter(
        1 / Math.max(rows.column(nameOf(a)).distinct(), rows.column(nameOf(b)).distinct()));
  }

  private static RowsEstimate oneOf(
      RowsEstimate input, ExprNodeDesc tested, List<ExprNodeDesc> values) {
    RowsEstimate rows = including(input, tested);
    String name = nameOf(tested);
    if (rows.column(name).isGuessed()) {
      return rows.filter(Math.min(0.5, UNKNOWN_EQUALITY * values.size()));
    }
    return rows.oneOf(name, values.stream().mapToDouble(Projections::number).toArray());
  }

  private static RowsEstimate less(
      RowsEstimate input, ExprNodeDesc small, ExprNodeDesc large, boolean strict) {
    boolean upperBound = !Double.isNaN(number(large));
    if (!upperBound && Double.isNaN(number(small))) {
      return input.filter(0.5);
    }
    ExprNodeDesc tested = upperBound ? small : large;
    RowsEstimate rows = including(input, tested);
    ColumnEstimate column = rows.column(nameOf(tested));
    double gap = strict && column.histogram() != null ? column.histogram().step() : 0;
    return upperBound
        ? between(rows, tested, Double.NEGATIVE_INFINITY, number(large) - gap)
        : between(rows, tested, number(small) + gap, Double.POSITIVE_INFINITY);
  }

  private static RowsEstimate between(
      RowsEstimate input, ExprNodeDesc tested, double min, double max) {
    RowsEstimate rows = including(input, tested);
    String name = nameOf(tested);
    return rows.column(name).histogram() == null || Double.isNaN(min) || Double.isNaN(max)
        ? rows.filter(UNKNOWN)
        : rows.between(name, min, max);
  }

  private RowsEstimate inBloomFilter(RowsEstimate input, ExprNodeDesc tested, ExprNodeDesc filter) {
    RowsEstimate keys =
        filter instanceof ExprNodeDynamicValueDesc
            ? bloomKeys.apply(((ExprNodeDynamicValueDesc) filter).getDynamicValue().getId())
            : null;
    if (keys == null) {
      return input.filter(UNKNOWN);
    }
    RowsEstimate rows = including(input, tested);
    RowsEstimate found =
        rows.semiJoin(keys, Collections.singletonList(nameOf(tested)), keys.names());
    double share = share(rows, found);
    return found.repeat((share + (1 - share) * BLOOM_ERROR) / share);
  }

  private static RowsEstimate others(RowsEstimate rows, RowsEstimate some) {
    return rows.filter(1 - share(rows, some));
  }

  private static double share(RowsEstimate rows, RowsEstimate some) {
    return Math.min(1, some.rows() / rows.rows());
  }

  private static boolean isTrue(ExprNodeDesc constant) {
    return constant instanceof ExprNodeConstantDesc
        && Boolean.TRUE.equals(((ExprNodeConstantDesc) constant).getValue());
  }

  private static boolean isDynamic(ExprNodeDesc expression) {
    return expression instanceof ExprNodeDynamicValueDesc
        || expression instanceof ExprNodeDynamicListDesc;
  }
}
