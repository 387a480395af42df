package io.hivebraid.compat.hive3;

import io.hivebraid.compat.Descs;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;

/** The faults of Hive 3.1's vectors that Hive 4 has fixed. The tests of the two modes find them. */
final class VectorFaults {
  private VectorFaults() {}

  static boolean strike(ExprNodeDesc node, boolean isFilter) {
    if (!(node instanceof ExprNodeGenericFuncDesc)) {
      return isConstant(node)
          && (is(node, "binary|void")
              || is(node, "boolean") && ((ExprNodeConstantDesc) node).getValue() == null);
    }
    List<ExprNodeDesc> arguments = node.getChildren();
    switch (function(node)) {
      case "GenericUDFOPEqual":
      case "GenericUDFOPNotEqual":
      case "GenericUDFOPLessThan":
      case "GenericUDFOPEqualOrLessThan":
      case "GenericUDFOPGreaterThan":
      case "GenericUDFOPEqualOrGreaterThan":
      case "GenericUDFBetween":
        // A comparison's value is the sign of a difference, which overflows.
        return !isFilter && arguments.stream().anyMatch(VectorFaults::mayBeHuge);
      case "GenericUDFIf":
      case "GenericUDFWhen":
      case "GenericUDFNullif":
        return isFaultyChoice(node, arguments.subList(1, arguments.size()));
      case "UDFToShort":
      case "UDFToInteger":
      case "UDFToLong":
      case "UDFToDouble":
        // A cast that changes no bit frees the vector of its argument, which is also its own.
        return !isLeaf(arguments.get(0));
      case "GenericUDFOPAnd":
      case "GenericUDFOPOr":
      case "GenericUDFConcat":
        // With computed arguments, the result's vector may be handed out again.
        return !isFilter && !arguments.stream().allMatch(VectorFaults::isLeaf);
      case "GenericUDFCoalesce":
        // As a filter, it keeps every row.
        return is(node, "boolean");
      case "GenericUDFOPMod":
        return isConstant(arguments.get(0));
      case "GenericUDFIn":
        return arguments.stream().anyMatch(value -> is(value, "tinyint|smallint"));
      case "UDFLike":
        // Only vectors let a percent sign in the middle match a line break.
        return arguments.get(1).getExprString().matches("(?s)'.+%.+'");
      default:
        return false;
    }
  }

  static boolean strike(AggregationDesc call) {
    Class<?> function = call.getGenericUDAFEvaluator().getClass().getEnclosingClass();
    List<ExprNodeDesc> arguments = Descs.parameters(call);
    switch (function == null ? "" : function.getSimpleName()) {
      case "GenericUDAFMin":
      case "GenericUDAFMax":
        // A batch of nothing but NULLs counts as a zero.
        return arguments.stream().anyMatch(value -> is(value, "decimal.*|timestamp"));
      case "GenericUDAFAverage":
        return call.getMode() == Mode.COMPLETE && is(arguments.get(0), "float|double");
      default:
        return false;
    }
  }

  /** A projection drops a call that changes no bit, together with what computes its argument. */
  static boolean isSkipped(ExprNodeDesc value) {
    return !isLeaf(value)
        && function(value)
            .matches("UDFTo(Byte|Short|Integer|Long|Float|Double)|GenericUDFOPPositive")
        && !isLeaf(value.getChildren().get(0))
        && (is(value.getChildren().get(0), "boolean|(tiny|small|big)?int|float|double")
            || function(value).equals("GenericUDFOPPositive"));
  }

  /**
   * A computed or converted branch writes into a vector that may still be marked as repeating, and
   * a choice between two texts is NULL where its condition is.
   */
  private static boolean isFaultyChoice(ExprNodeDesc choice, List<ExprNodeDesc> branches) {
    return is(choice, "boolean")
        || branches.size() > 2
        || !branches.stream()
            .allMatch(
                value ->
                    isLeaf(value)
                        && (value.getTypeInfo().equals(choice.getTypeInfo())
                            || is(choice, "(big)?int")))
        || is(choice, "string|(var)?char.*")
            && branches.stream().allMatch(VectorFaults::isConstant);
  }

  private static String function(ExprNodeDesc call) {
    GenericUDF udf = ((ExprNodeGenericFuncDesc) call).getGenericUDF();
    return (udf instanceof GenericUDFBridge
            ? ((GenericUDFBridge) udf).getUdfClass()
            : udf.getClass())
        .getSimpleName();
  }

  private static boolean mayBeHuge(ExprNodeDesc value) {
    Object constant = isConstant(value) ? ((ExprNodeConstantDesc) value).getValue() : null;
    return is(value, "bigint")
        && !(constant instanceof Long && Math.abs(((Long) constant).doubleValue()) < 1e18);
  }

  private static boolean isLeaf(ExprNodeDesc value) {
    return !(value instanceof ExprNodeGenericFuncDesc);
  }

  private static boolean isConstant(ExprNodeDesc value) {
    return value instanceof ExprNodeConstantDesc;
  }

  private static boolean is(ExprNodeDesc value, String types) {
    return value.getTypeString().matches(types);
  }
}
