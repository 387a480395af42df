package io.hivebraid.multiway.graph;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.VectorSafety;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMinus;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMod;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMultiply;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPPlus;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Moves a key that Hive computes after a join to the relation that it is computed from.
 *
 * <p>There it also sees rows that the join would have dropped, so it must not be able to fail. And
 * it may run vectorized, where an integer overflows only when it is shuffled, so it must be a
 * single operation on values that were not computed themselves.
 */
final class EarlyKeys {
  private static final String UNSAFE =
      "a key is computed after one join for the next, and might fail or differ if computed earlier";

  private static final List<Class<?>> ARITHMETIC =
      Arrays.asList(
          GenericUDFOPPlus.class,
          GenericUDFOPMinus.class,
          GenericUDFOPMultiply.class,
          GenericUDFOPMod.class);

  private static final List<TypeInfo> INTEGERS =
      Arrays.asList(
          TypeInfoFactory.byteTypeInfo,
          TypeInfoFactory.shortTypeInfo,
          TypeInfoFactory.intTypeInfo,
          TypeInfoFactory.longTypeInfo);

  private EarlyKeys() {}

  /** The column, of a relation under the join, that equals a key computed on the join's output. */
  static ExprNodeDesc column(ExprNodeDesc key, JoinNode join, VectorSafety safety) throws Declined {
    if (key instanceof ExprNodeColumnDesc) {
      return key;
    }
    Set<String> read = Expressions.columns(Collections.singleton(key)).keySet();
    Relation relation =
        join.relations()
            .filter(candidate -> candidate.columns().containsAll(read))
            .findFirst()
            .orElseThrow(() -> new Declined("a key is computed from several tables"));
    Declined.when(!cannotFail(key) || !safety.isSafe(key), UNSAFE);
    List<ExprNodeDesc> sources = new ArrayList<>();
    for (int i = 0; i < relation.shuffles().size(); i++) {
      int shuffle = i;
      for (String column : read) {
        ExprNodeDesc stored =
            Lineage.atOrigin(relation.source(column, i), relation.shuffles().get(i).source());
        Declined.when(!(stored instanceof ExprNodeColumnDesc), UNSAFE);
      }
      sources.add(Expressions.substitute(key, each -> relation.source(each.getColumn(), shuffle)));
    }
    return relation.column(sources);
  }

  private static boolean cannotFail(ExprNodeDesc key) {
    if (!(key instanceof ExprNodeGenericFuncDesc)) {
      return false;
    }
    for (ExprNodeDesc operand : key.getChildren()) {
      if (!(operand instanceof ExprNodeColumnDesc || operand instanceof ExprNodeConstantDesc)) {
        return false;
      }
    }
    return FunctionRegistry.isOpCast(key)
        ? widens(key.getChildren().get(0).getTypeInfo(), key.getTypeInfo())
        : ARITHMETIC.contains(Expressions.functionClass((ExprNodeGenericFuncDesc) key))
            && INTEGERS.containsAll(Expressions.types(key.getChildren()));
  }

  private static boolean widens(TypeInfo from, TypeInfo to) {
    return TypeInfoUtils.implicitConvertible(from, to) && group(from) == group(to);
  }

  private static PrimitiveGrouping group(TypeInfo type) {
    return PrimitiveObjectInspectorUtils.getPrimitiveGrouping(
        ((PrimitiveTypeInfo) type).getPrimitiveCategory());
  }
}
