package io.hivebraid.runtime.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * Evaluates a whole expression row by row, also within a vectorized operator. The first argument is
 * the expression's text, and the others are the columns that it reads.
 */
public final class RowModeCall extends GenericUDF {
  private ExprNodeDesc expression;
  private ArrayList<String> columns;

  private transient ExprNodeEvaluator<?> evaluator;
  private transient PrimitiveObjectInspector result;
  private transient Object[] row;

  /** For Hive, which copies functions by reflection. */
  public RowModeCall() {}

  public RowModeCall(ExprNodeDesc expression, List<String> columns) {
    this.expression = expression;
    this.columns = new ArrayList<>(columns);
  }

  public ExprNodeDesc expression() {
    return expression;
  }

  @Override
  public void copyToNewInstance(Object copy) throws UDFArgumentException {
    super.copyToNewInstance(copy);
    ((RowModeCall) copy).expression = expression.clone();
    ((RowModeCall) copy).columns = columns;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    List<ObjectInspector> fields = new ArrayList<>(Arrays.asList(arguments));
    fields.remove(0);
    row = new Object[fields.size()];
    // The struct is named by position, since a column's own name may have a dot in it.
    List<String> names = new ArrayList<>();
    columns.forEach(column -> names.add(field(column)));
    try {
      MapredContext task = MapredContext.get();
      evaluator =
          ExprNodeEvaluatorFactory.get(
              onFields(expression.clone()), task == null ? null : task.getJobConf());
      result =
          (PrimitiveObjectInspector)
              evaluator.initialize(
                  ObjectInspectorFactory.getStandardStructObjectInspector(names, fields));
    } catch (HiveException e) {
      throw new UDFArgumentException(e);
    }
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(expression.getTypeInfo());
  }

  private String field(String column) {
    return "_arg" + columns.indexOf(column);
  }

  private ExprNodeDesc onFields(ExprNodeDesc value) {
    if (value instanceof ExprNodeColumnDesc) {
      ((ExprNodeColumnDesc) value).setColumn(field(((ExprNodeColumnDesc) value).getColumn()));
    } else if (value.getChildren() != null) {
      value.getChildren().forEach(this::onFields);
    }
    return value;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    for (int i = 0; i < row.length; i++) {
      row[i] = arguments[i + 1].get();
    }
    Object value = evaluator.evaluate(row);
    return value == null ? null : result.getPrimitiveWritableObject(value);
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return "in_row_mode(" + expression.getExprString() + ")";
  }
}
