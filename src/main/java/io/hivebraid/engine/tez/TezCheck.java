package io.hivebraid.engine.tez;

import io.hivebraid.plan.Operators;
import io.hivebraid.plan.TopologicalOrder;
import io.hivebraid.runtime.operator.DemuxOperator;
import io.hivebraid.runtime.operator.MuxOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.DynamicPruningEventDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/** Checks a finished Tez graph by itself, without knowing what was decided. */
final class TezCheck {
  private final Vertices vertices;

  /** For the name of each vertex, those that it sends rows or pruning events to. */
  private final Map<String, Set<String>> receivers = new HashMap<>();

  TezCheck(Vertices vertices) {
    this.vertices = vertices;
  }

  void run() {
    List<BaseWork> all = vertices.all();
    all.forEach(vertex -> receivers.put(vertex.getName(), new HashSet<>()));
    all.forEach(this::checkInputs);
    all.forEach(this::checkOutputs);
    TopologicalOrder.of(
            receivers.keySet(), name -> receivers.getOrDefault(name, Collections.emptySet()))
        .orElseThrow(() -> new IllegalStateException("A vertex waits for itself"));
  }

  private void checkInputs(BaseWork vertex) {
    Set<String> sources = new HashSet<>();
    List<Integer> muxed = new ArrayList<>();
    for (BaseWork source : vertices.sources(vertex)) {
      sources.add(source.getName());
      for (BaseWork member : vertices.members(source)) {
        require(receivers.get(member.getName()).add(vertex.getName()), "two edges", vertex);
        for (Operator<?> sink : Operators.of(member)) {
          if (sink instanceof MuxOperator && vertex.getName().equals(sink.getReduceOutputName())) {
            muxed.add(((MuxOperator) sink).getConf().getInputNumber());
          }
        }
      }
    }
    for (Map<Integer, String> inputs : Vertices.inputNames(vertex)) {
      require(sources.containsAll(inputs.values()), "an input without an edge", vertex);
    }
    Operator<?> root = vertex.getAnyRootOperator();
    int inputs =
        root instanceof DemuxOperator ? ((DemuxOperator) root).getConf().inputs().size() : 0;
    require(
        muxed.size() == inputs && new HashSet<>(muxed).size() == inputs,
        "not one Mux for each input",
        vertex);
  }

  private void checkOutputs(BaseWork vertex) {
    Set<String> targets = new HashSet<>();
    Set<String> pruned = new HashSet<>();
    for (Operator<?> operator : Operators.of(vertex)) {
      OperatorDesc desc = operator.getConf();
      if (operator.getIsReduceSink()) {
        targets.add(operator.getReduceOutputName());
      } else if (desc instanceof DynamicPruningEventDesc) {
        pruned.add(((DynamicPruningEventDesc) desc).getVertexName());
      }
      require(
          !(desc instanceof SelectDesc) || !operator.getChildOperators().isEmpty(),
          "a projection that feeds nothing",
          vertex);
    }
    require(targets.equals(receivers.get(vertex.getName())), "sinks unlike its edges", vertex);
    receivers.get(vertex.getName()).addAll(pruned);
  }

  private static void require(boolean holds, String fault, BaseWork vertex) {
    if (!holds) {
      throw new IllegalStateException(vertex.getName() + " has " + fault);
    }
  }
}
