package io.hivebraid.correlation;

import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.JoinStep;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Ranges;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.plan.VectorSafety;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.runtime.codec.Schema;
import io.hivebraid.runtime.join.CellJoinDesc;
import io.hivebraid.runtime.join.Condition;
import io.hivebraid.runtime.join.JoinLink;
import io.hivebraid.runtime.join.JoinSide;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Describes one of Hive's shuffle joins as a chain of two-way hash joins. */
final class JoinCompiler {
  private final JoinStep step;
  private final Names names;
  private final HiveConf conf;
  private final JoinCondDesc[] conditions;
  private final JoinChain chain;
  private final VectorSafety safety;
  private final JoinFollowers followers;
  private final List<ExprNodeDesc> residual = new ArrayList<>();
  private final List<PortColumns> ports = new ArrayList<>();
  private final List<int[]> keys = new ArrayList<>();

  /** Each output column that is read, at its position among the columns of all ports. */
  private final Map<String, int[]> outputs = new LinkedHashMap<>();

  JoinCompiler(JoinStep step, Names names, HiveConf conf) {
    this.step = step;
    this.names = names;
    this.conf = conf;
    this.conditions = step.desc().getConds();
    chain = new JoinChain(step);
    safety = new VectorSafety(conf);
    followers = new JoinFollowers(step, safety);
    residual.addAll(step.residual());
    residual.addAll(followers.conditions());
  }

  /** Compiles the join, given the ports that may do without their partial aggregate. */
  FusedStep compile(IntPredicate maySkipPartial) throws Unsupported {
    chain.check();
    Set<String> needed = Operators.neededColumns(followers.last());
    Set<String> tested = Expressions.columns(residual).keySet();
    List<String> outputNames = new ArrayList<>();
    for (int port = 0; port < step.ports(); port++) {
      boolean skips =
          chain.isOnlyProbed(port) && onlyRemovesDuplicates(port) && maySkipPartial.test(port);
      PortColumns columns = new PortColumns(step.stage().inputs(port), skips);
      ports.add(columns);
      keys.add(columns.addKeys(step));
      for (int i = 0; i < step.values(port).size(); i++) {
        String name = step.outputNames(port).get(i);
        boolean isOutput = needed == null || needed.contains(name);
        Unsupported.when(
            isOutput && chain.isOnlyProbed(port),
            "it outputs a column of a semi join's right side");
        if (isOutput || tested.contains(name)) {
          outputs.put(name, new int[] {port, columns.addReceived(step.values(port).get(i))});
        }
        if (isOutput) {
          outputNames.add(name);
        }
      }
    }
    List<JoinLink> links = links(outputNames);
    List<Feed> feeds = new ArrayList<>();
    for (int port = 0; port < step.ports(); port++) {
      feeds.addAll(ports.get(port).feeds(keys.get(port)));
    }
    Shuffle first = step.stage().inputs(0).get(0);
    String keyText = names.of(step.keys(first), first.tap());
    CellJoinDesc desc = new CellJoinDesc(links, schema(outputNames), keyText);
    return FusedStep.replacingChain(step.stage().root(), followers.last(), desc, feeds);
  }

  private boolean onlyRemovesDuplicates(int port) {
    return step.stage().inputs(port).stream()
        .map(input -> input.tap().getConf())
        .allMatch(
            tap -> tap instanceof GroupByDesc && ((GroupByDesc) tap).getAggregators().isEmpty());
  }

  /** Every link but the last passes all columns on, so a column keeps its position throughout. */
  private List<JoinLink> links(List<String> outputNames) throws Unsupported {
    int[] leftGates = new int[conditions.length];
    int[] rightGates = new int[conditions.length];
    for (int i = 0; i < conditions.length; i++) {
      leftGates[i] = gate(conditions[i].getLeft(), i + 1);
      rightGates[i] = gate(i + 1, conditions[i].getLeft());
    }
    boolean[] nullSafe = new boolean[step.keyTypes().size()];
    for (int key = 0; key < nullSafe.length; key++) {
      nullSafe[key] = step.isNullSafe(key);
    }
    List<JoinLink> links = new ArrayList<>();
    List<TypeInfo> joined = new ArrayList<>(ports.get(0).types());
    for (int i = 0; i < conditions.length; i++) {
      int offset = offset(conditions[i].getLeft());
      JoinSide left =
          new JoinSide(
              Arrays.stream(keys.get(conditions[i].getLeft())).map(key -> key + offset).toArray(),
              leftGates[i] == JoinSide.NO_GATE ? JoinSide.NO_GATE : leftGates[i] + offset,
              joined);
      JoinSide right = new JoinSide(keys.get(i + 1), rightGates[i], ports.get(i + 1).types());
      joined.addAll(ports.get(i + 1).types());
      boolean isLast = i == conditions.length - 1;
      int[] output = isLast ? positions(outputNames) : IntStream.range(0, joined.size()).toArray();
      links.add(
          new JoinLink(isLast ? lastType(output) : chain.type(i), left, right, nullSafe, output));
    }
    if (!residual.isEmpty()) {
      addResidual(links.get(links.size() - 1));
    }
    return links;
  }

  /** Where duplicates make no difference, a join that outputs one side only need not make pairs. */
  private JoinLink.Type lastType(int[] output) {
    int right = offset(conditions.length);
    if (step.isInner() && followers.ignoreDuplicates()) {
      if (Arrays.stream(output).allMatch(column -> column < right)) {
        return JoinLink.Type.SEMI;
      } else if (Arrays.stream(output).allMatch(column -> column >= right)) {
        return JoinLink.Type.RIGHT_SEMI;
      }
    }
    return chain.type(conditions.length - 1);
  }

  private void addResidual(JoinLink link) throws Unsupported {
    ExprNodeDesc predicate = Expressions.copy(Expressions.and(residual));
    Unsupported.when(
        predicate == null || !Expressions.isRepeatable(predicate),
        "its residual condition is not deterministic");
    List<String> tested = new ArrayList<>(Expressions.columns(residual).keySet());
    Unsupported.when(
        !outputs.keySet().containsAll(tested), "its residual condition reads an unknown column");
    Condition condition = new Condition(Ranges.asComparisons(predicate, safety), schema(tested));
    if (conf.getBoolVar(HiveConf.ConfVars.HIVE_VECTORIZATION_ENABLED) && safety.isSafe(predicate)) {
      condition.vectorize(conf);
    }
    link.require(condition, positions(tested));
  }

  /** The column that says whether a port's row passes the ON clause's filters towards another. */
  private int gate(int port, int other) throws Unsupported {
    int[][] filterMap = step.desc().getFilterMap();
    int[] portAndCount =
        filterMap == null || filterMap[port] == null ? new int[0] : filterMap[port];
    List<ExprNodeDesc> filters = new ArrayList<>();
    for (int i = 0, first = 0; i < portAndCount.length; first += portAndCount[i + 1], i += 2) {
      if (portAndCount[i] == other) {
        filters.addAll(step.filters(port).subList(first, first + portAndCount[i + 1]));
      }
    }
    if (filters.isEmpty()) {
      return JoinSide.NO_GATE;
    }
    ExprNodeDesc gate = Expressions.and(filters);
    Unsupported.when(
        !Expressions.isRepeatable(gate)
            || !gate.getTypeInfo().equals(TypeInfoFactory.booleanTypeInfo),
        "a filter in its ON clause is not a deterministic condition");
    return ports.get(port).addReceived(gate);
  }

  private int offset(int port) {
    return ports.subList(0, port).stream().mapToInt(earlier -> earlier.types().size()).sum();
  }

  private int[] positions(List<String> columns) {
    return columns.stream().map(outputs::get).mapToInt(at -> offset(at[0]) + at[1]).toArray();
  }

  private Schema schema(List<String> columns) {
    return new Schema(
        columns,
        columns.stream()
            .map(outputs::get)
            .map(at -> ports.get(at[0]).types().get(at[1]))
            .collect(Collectors.toList()));
  }
}
