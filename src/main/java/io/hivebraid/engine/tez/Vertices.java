package io.hivebraid.engine.tez;

import io.hivebraid.plan.Operators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;

/** Questions about a Tez graph. A union in it is no vertex, but one name for several. */
final class Vertices {
  final TezWork graph;

  Vertices(TezWork graph) {
    this.graph = graph;
  }

  /** The vertices that run operators. */
  List<BaseWork> all() {
    List<BaseWork> vertices = graph.getAllWork();
    vertices.removeIf(UnionWork.class::isInstance);
    return vertices;
  }

  boolean hasUnion() {
    return graph.getAllWork().stream().anyMatch(UnionWork.class::isInstance);
  }

  /** The vertices and unions that send rows to a vertex. */
  List<BaseWork> sources(BaseWork vertex) {
    List<BaseWork> sources = graph.getParents(vertex);
    sources.removeIf(parent -> graph.getEdgeType(parent, vertex) == EdgeType.CONTAINS);
    return sources;
  }

  /** The vertices that a source stands for. */
  List<BaseWork> members(BaseWork source) {
    if (!(source instanceof UnionWork)) {
      return Collections.singletonList(source);
    }
    return graph.getChildren(source).stream()
        .filter(child -> graph.getEdgeType(source, child) == EdgeType.CONTAINS)
        .flatMap(child -> members(child).stream())
        .distinct()
        .collect(Collectors.toList());
  }

  /** The map and reduce works of a vertex. A merge join of sorted inputs has one for each. */
  static List<BaseWork> parts(BaseWork vertex) {
    if (!(vertex instanceof MergeJoinWork)) {
      return Collections.singletonList(vertex);
    }
    List<BaseWork> parts = new ArrayList<>(((MergeJoinWork) vertex).getBaseWorkList());
    parts.add(0, ((MergeJoinWork) vertex).getMainWork());
    return parts;
  }

  /** Each map in which a vertex names its sources by position. */
  static List<Map<Integer, String>> inputNames(BaseWork vertex) {
    List<Map<Integer, String>> names = new ArrayList<>();
    for (BaseWork part : parts(vertex)) {
      if (part instanceof ReduceWork) {
        names.add(((ReduceWork) part).getTagToInput());
      }
    }
    for (Operator<?> operator : Operators.of(vertex)) {
      if (operator.getConf() instanceof MapJoinDesc) {
        names.add(((MapJoinDesc) operator.getConf()).getParentToInput());
      }
    }
    return names;
  }
}
