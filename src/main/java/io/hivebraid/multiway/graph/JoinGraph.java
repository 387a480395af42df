package io.hivebraid.multiway.graph;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * What a tree of Hive's inner joins computes, apart from the order in which it does so: the
 * combinations of one row from each relation that agree on every attribute and meet every
 * condition. A set of relations is a bit mask.
 */
public final class JoinGraph {
  static final int MOST_RELATIONS = Long.SIZE - 1;

  private final List<Relation> relations = new ArrayList<>();
  private final List<Attribute> attributes = new ArrayList<>();
  private final List<JoinCondition> conditions = new ArrayList<>();
  private final Map<Stage, Long> joins = new LinkedHashMap<>();
  private final Map<Stage, List<Long>> ports = new LinkedHashMap<>();
  private final Map<String, Integer> owners = new HashMap<>();
  private final Set<String> repeatable = new HashSet<>();
  private final JoinNode top;
  private final Modes modes;

  JoinGraph(JoinNode top, Modes modes) {
    this.modes = modes;
    this.top = top;
    add(top);
    attributes.forEach(attribute -> repeatable.addAll(attribute.columns()));
  }

  /** The graph of some of its joins, which end in the given one. */
  public JoinGraph part(Stage last, List<Stage> some) {
    try {
      return new GraphReader(modes, some::contains).read(last);
    } catch (Declined e) {
      throw new IllegalStateException("a part of a join graph is not one itself", e);
    }
  }

  public List<Relation> relations() {
    return Collections.unmodifiableList(relations);
  }

  public long all() {
    return (1L << relations.size()) - 1;
  }

  public List<Attribute> attributes() {
    return Collections.unmodifiableList(attributes);
  }

  /** In the order in which Hive checks them, since one may guard the next. */
  public List<JoinCondition> conditions() {
    return Collections.unmodifiableList(conditions);
  }

  /** Hive's joins, each after those that feed it. */
  public List<Stage> joins() {
    return new ArrayList<>(joins.keySet());
  }

  /** The last of Hive's joins. The operators that follow it are outside the graph. */
  public Stage top() {
    return top.stage;
  }

  /** The relations that one of Hive's joins has joined when it is done. */
  public long under(Stage join) {
    return joins.get(join);
  }

  /** The relations that reach each port of one of Hive's joins. */
  public List<Long> ports(Stage join) {
    return Collections.unmodifiableList(ports.get(join));
  }

  /** The output of the last join, by name, as expressions on the relations' columns. */
  public Map<String, ExprNodeDesc> outputs() {
    return Collections.unmodifiableMap(top.outputs);
  }

  /** The number of the relation that has a column. */
  public int owner(String column) {
    return owners.get(column);
  }

  public TypeInfo type(String column) {
    return relations.get(owner(column)).type(column);
  }

  /** Whether a column is a key or is stored: a retried task must route its rows the same way. */
  public boolean mayRouteBy(String column) {
    return repeatable.contains(column);
  }

  /** The relations outside a set that share an attribute with it. */
  public long neighbors(long set) {
    long reached = 0;
    for (Attribute attribute : attributes) {
      reached |= (attribute.holders() & set) == 0 ? 0 : attribute.holders();
    }
    return reached & ~set;
  }

  /** The columns that the join of some relations must hand on for the rest of the work. */
  public List<String> columnsAfter(long set) {
    Set<String> needed = new LinkedHashSet<>();
    for (Attribute attribute : attributes) {
      if ((attribute.holders() & set) != 0 && (attribute.holders() & ~set) != 0) {
        needed.add(attribute.columnIn(set));
      }
    }
    List<ExprNodeDesc> later = new ArrayList<>(top.outputs.values());
    conditions.stream().filter(c -> !c.isCheckedIn(set)).forEach(c -> later.add(c.predicate()));
    needed.addAll(Expressions.columns(later).keySet());
    return needed.stream().filter(c -> (set >> owner(c) & 1) != 0).collect(Collectors.toList());
  }

  private void add(Relation relation) {
    for (String column : relation.columns()) {
      owners.put(column, relations.size());
      if (relation.isStored(column)) {
        repeatable.add(column);
      }
    }
    relations.add(relation);
  }

  private long add(JoinNode node) {
    List<Long> sets = new ArrayList<>();
    for (JoinNode.Port port : node.ports) {
      if (port.relation != null) {
        sets.add(1L << relations.size());
        add(port.relation);
      } else {
        long below = add(port.join);
        port.filters.forEach(filter -> conditions.add(new JoinCondition(filter, below)));
        sets.add(below);
      }
    }
    long set = sets.stream().reduce(0L, (a, b) -> a | b);
    List<String> firstKeys = node.ports.get(0).keys;
    for (JoinNode.Port port : node.ports.subList(1, node.ports.size())) {
      for (int key = 0; key < firstKeys.size(); key++) {
        equate(firstKeys.get(key), port.keys.get(key));
      }
    }
    node.residual.forEach(predicate -> conditions.add(new JoinCondition(predicate, set)));
    joins.put(node.stage, set);
    ports.put(node.stage, sets);
    return set;
  }

  /**
   * Merges the classes of two columns. Where that would give a relation two columns in one
   * attribute, as in {@code r.a = s.x AND r.b = s.x}, the pair is an attribute of its own.
   */
  private void equate(String one, String other) {
    if (attributes.stream().anyMatch(known -> known.has(one) && known.has(other))) {
      return;
    }
    Attribute kept = attributeOf(one);
    Attribute absorbed = attributeOf(other);
    if ((kept.holders() & absorbed.holders()) != 0) {
      kept = new Attribute(owner(one), one);
      absorbed = new Attribute(owner(other), other);
    }
    kept.absorb(absorbed);
    attributes.remove(absorbed);
    if (!attributes.contains(kept)) {
      attributes.add(kept);
    }
  }

  private Attribute attributeOf(String column) {
    return attributes.stream()
        .filter(known -> known.has(column))
        .findFirst()
        .orElseGet(() -> new Attribute(owner(column), column));
  }
}
