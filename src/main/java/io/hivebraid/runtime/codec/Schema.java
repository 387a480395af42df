package io.hivebraid.runtime.codec;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The names and types of a step's output, as Hive's operators know them. Part of the plan. */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ArrayList<String> names;
  private final ArrayList<TypeInfo> types;

  public Schema(List<String> names, List<TypeInfo> types) {
    if (names.size() != types.size()) {
      throw new IllegalArgumentException(names + " do not match " + types);
    }
    this.names = new ArrayList<>(names);
    this.types = new ArrayList<>(types);
  }

  public List<String> names() {
    return names;
  }

  public List<TypeInfo> types() {
    return types;
  }

  public int size() {
    return names.size();
  }

  /** The given columns. */
  public Schema project(int[] indexes) {
    return new Schema(
        Arrays.stream(indexes).mapToObj(names::get).collect(Collectors.toList()),
        Arrays.stream(indexes).mapToObj(types::get).collect(Collectors.toList()));
  }

  /** A reference to each column. */
  public List<ExprNodeDesc> columns() {
    return IntStream.range(0, size()).mapToObj(this::column).collect(Collectors.toList());
  }

  /** A reference to one of the columns. */
  public ExprNodeDesc column(int index) {
    return new ExprNodeColumnDesc(types.get(index), names.get(index), null, false);
  }
}
