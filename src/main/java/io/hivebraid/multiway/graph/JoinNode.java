package io.hivebraid.multiway.graph;

import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** One of Hive's joins, with every expression restated on the columns of the relations. */
final class JoinNode {
  final Stage stage;
  final List<Port> ports = new ArrayList<>();
  final List<ExprNodeDesc> residual = new ArrayList<>();
  final Map<String, ExprNodeDesc> outputs = new LinkedHashMap<>();

  JoinNode(Stage stage) {
    this.stage = stage;
  }

  Stream<Relation> relations() {
    return ports.stream()
        .flatMap(port -> port.join == null ? Stream.of(port.relation) : port.join.relations());
  }

  /** An input: either a relation, or another join with the filters that follow it. */
  static final class Port {
    final Relation relation;
    final JoinNode join;
    final List<ExprNodeDesc> filters = new ArrayList<>();
    final List<String> keys = new ArrayList<>();
    final List<ExprNodeDesc> values = new ArrayList<>();

    Port(Relation relation, JoinNode join) {
      this.relation = relation;
      this.join = join;
    }
  }
}
