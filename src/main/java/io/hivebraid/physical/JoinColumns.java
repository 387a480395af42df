package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinReducer;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.RowModeFallback;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.VectorSafety;
import io.hivebraid.runtime.codec.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** The columns that each port of a {@link Join} receives: keys, values and filters' results. */
public final class JoinColumns {
  /** In place of the position of a filter's result, where a port has no filter. */
  public static final int NO_FILTER = -1;

  private final JoinReducer reducer;
  private final Modes modes;
  private final Set<Integer> withoutPartial;
  private final List<PortColumns> ports = new ArrayList<>();
  private final List<int[]> keys = new ArrayList<>();
  private final List<String> outputNames = new ArrayList<>();
  private final List<StepInput> inputs = new ArrayList<>();

  /** For each column that is output or tested, its port and its place there. */
  private final Map<String, int[]> places = new HashMap<>();

  /** For each link, the places of its left and right filters' results. */
  private final List<int[]> filters = new ArrayList<>();

  JoinColumns(
      JoinReducer reducer,
      Modes modes,
      Operator<?> last,
      List<ExprNodeDesc> conditions,
      Set<Integer> withoutPartial)
      throws Declined {
    this.reducer = reducer;
    this.modes = modes;
    this.withoutPartial = Collections.unmodifiableSet(withoutPartial);
    Set<String> tested = Expressions.columns(conditions).keySet();
    Set<String> needed = Operators.neededColumns(last);
    for (int port = 0; port < reducer.ports(); port++) {
      addPort(port, needed, tested);
    }
    Declined.when(
        !places.keySet().containsAll(tested), "its residual condition reads an unknown column");
    for (JoinCondDesc link : reducer.desc().getConds()) {
      filters.add(
          new int[] {
            addFilter(link.getLeft(), link.getRight()), addFilter(link.getRight(), link.getLeft())
          });
    }
    for (int port = 0; port < reducer.ports(); port++) {
      inputs.addAll(ports.get(port).inputs(keys.get(port)));
    }
  }

  private void addPort(int port, Set<String> needed, Set<String> tested) throws Declined {
    PortColumns columns =
        new PortColumns(reducer.stage().inputs(port), withoutPartial.contains(port));
    ports.add(columns);
    keys.add(columns.addKeys(reducer));
    for (int i = 0; i < reducer.values(port).size(); i++) {
      String name = reducer.outputNames(port).get(i);
      boolean isOutput = needed == null || needed.contains(name);
      Declined.when(
          isOutput && new JoinChain(reducer).isOnlyProbed(port),
          "it outputs a column of a semi join's right side");
      if (isOutput || tested.contains(name)) {
        places.put(name, new int[] {port, columns.addReceived(reducer.values(port).get(i))});
      }
      if (isOutput) {
        outputNames.add(name);
      }
    }
  }

  /** Adds the column that says whether a port's row passes the ON clause's filters for another. */
  private int addFilter(int port, int other) throws Declined {
    int[][] filterMap = reducer.desc().getFilterMap();
    int[] portAndCount =
        filterMap == null || filterMap[port] == null ? new int[0] : filterMap[port];
    List<ExprNodeDesc> own = new ArrayList<>();
    for (int i = 0, first = 0; i < portAndCount.length; first += portAndCount[i + 1], i += 2) {
      if (portAndCount[i] == other) {
        own.addAll(reducer.filters(port).subList(first, first + portAndCount[i + 1]));
      }
    }
    if (own.isEmpty()) {
      return NO_FILTER;
    }
    ExprNodeDesc filter = Expressions.and(own);
    Declined.when(
        !Expressions.isRepeatable(filter)
            || !filter.getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo),
        "a filter in its ON clause is not a deterministic condition");
    PortColumns columns = ports.get(port);
    return columns.add(
        shuffle ->
            inJoinsMode(filter, columns.onSource(shuffle.resolve(filter), shuffle), shuffle));
  }

  /** The filter moves from the join to the sender, which may run in the other mode. */
  private ExprNodeDesc inJoinsMode(ExprNodeDesc filter, ExprNodeDesc sent, Shuffle shuffle)
      throws Declined {
    VectorSafety safety = modes.anywhere();
    boolean onVectors = modes.isVectorized(reducer.stage().root());
    if (safety.isSafe(sent) || !onVectors && !modes.isVectorized(shuffle.sink())) {
      return sent;
    }
    boolean readsOnlyColumns =
        shuffle.resolve(Expressions.columnsAsList(filter)).stream()
            .allMatch(ExprNodeColumnDesc.class::isInstance);
    ExprNodeDesc kept = onVectors || !readsOnlyColumns ? sent : RowModeFallback.keep(sent, safety);
    Declined.when(
        kept == sent,
        "a filter in its ON clause might differ if it were tested before the shuffle");
    return kept;
  }

  Set<Integer> withoutPartial() {
    return withoutPartial;
  }

  List<StepInput> inputs() {
    return Collections.unmodifiableList(inputs);
  }

  public List<String> outputNames() {
    return Collections.unmodifiableList(outputNames);
  }

  public List<TypeInfo> types(int port) {
    return ports.get(port).types();
  }

  /** The places of a port's keys among its own columns. */
  public int[] keys(int port) {
    return keys.get(port).clone();
  }

  /** The place, among its port's columns, of the result of the filter on a link's left side. */
  public int leftFilter(int link) {
    return filters.get(link)[0];
  }

  public int rightFilter(int link) {
    return filters.get(link)[1];
  }

  /** The number of columns in the ports before this one. */
  public int offset(int port) {
    return ports.subList(0, port).stream().mapToInt(earlier -> earlier.types().size()).sum();
  }

  /** The places of some of the join's columns among those of all ports. */
  public int[] positions(List<String> names) {
    return names.stream().map(places::get).mapToInt(at -> offset(at[0]) + at[1]).toArray();
  }

  public Schema schema(List<String> names) {
    return new Schema(
        names,
        names.stream()
            .map(places::get)
            .map(at -> types(at[0]).get(at[1]))
            .collect(Collectors.toList()));
  }
}
