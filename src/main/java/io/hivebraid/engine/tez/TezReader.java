package io.hivebraid.engine.tez;

import io.hivebraid.plan.EngineTraits;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.SideEdge;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.TopologicalOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.DummyStoreOperator;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.DynamicPruningEventDesc;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;

/**
 * Describes a Tez graph as a {@link Plan}. A vertex that it does not fully understand is pinned.
 */
final class TezReader {
  private static final String UNKNOWN_EDGE = "it has an edge that Braid does not know";

  private final Vertices vertices;
  private final Map<String, List<Stage>> stages = new LinkedHashMap<>();
  private final Map<Operator<?>, Stage> owners = new HashMap<>();
  private final List<Shuffle> shuffles = new ArrayList<>();
  private final List<SideEdge> sideEdges = new ArrayList<>();

  TezReader(Vertices vertices) {
    this.vertices = vertices;
  }

  Plan read(Modes modes, boolean asksForOrder) {
    for (BaseWork vertex : vertices.all()) {
      stages.put(vertex.getName(), new ArrayList<>());
      readStages(vertex);
    }
    for (BaseWork vertex : vertices.all()) {
      vertices.sources(vertex).forEach(source -> readEdge(source, vertex));
      Operators.of(vertex).forEach(this::readPruning);
    }
    Plan plan = new Plan(EngineTraits.TEZ, modes, asksForOrder);
    if (vertices.hasUnion()) {
      plan.markCopied();
    }
    // Tez's own order may put a union's reader before its members.
    List<Stage> all = stages.values().stream().flatMap(List::stream).collect(Collectors.toList());
    TopologicalOrder.of(all, this::producers)
        .orElseThrow(() -> new IllegalStateException("Hive's own plan has a cycle"))
        .forEach(plan::add);
    shuffles.sort(Comparator.comparingInt(Shuffle::port));
    for (Stage stage : plan.stages()) {
      shuffles.stream().filter(shuffle -> shuffle.to() == stage).forEach(plan::add);
    }
    sideEdges.forEach(plan::add);
    return plan;
  }

  private List<Stage> producers(Stage stage) {
    return Stream.concat(
            shuffles.stream().filter(in -> in.to() == stage).map(Shuffle::from),
            sideEdges.stream().filter(in -> in.to() == stage).map(SideEdge::from))
        .collect(Collectors.toList());
  }

  private void readStages(BaseWork vertex) {
    List<BaseWork> parts = Vertices.parts(vertex);
    Operator<?> join = parts.size() > 1 ? ((MergeJoinWork) vertex).getMergeJoinOperator() : null;
    List<Operator<?>> inputs = join == null ? Collections.emptyList() : inputsOf(join, parts);
    if (join != null && joinsOwnReducers(parts, join, inputs)) {
      readLocalJoin(vertex, join, inputs);
      return;
    }
    for (BaseWork part : parts) {
      for (Operator<?> root : part.getAllRootOperators()) {
        addStage(vertex, part, Operators.tree(root, operator -> !owners.containsKey(operator)));
      }
    }
    if (stages.get(vertex.getName()).size() > 1) {
      pin(vertex, "it joins tables by their sorted buckets");
    }
  }

  /** The join's parents by port. Hive may leave it to the task to link those of the other works. */
  private static List<Operator<?>> inputsOf(Operator<?> join, List<BaseWork> parts) {
    List<Operator<?>> inputs = new ArrayList<>(join.getParentOperators());
    List<BaseWork> others = new ArrayList<>(parts.subList(1, parts.size()));
    others.sort(Comparator.comparingInt(BaseWork::getTag));
    for (BaseWork part : others) {
      for (Operator<?> store : part.getAllOperators()) {
        if (store instanceof DummyStoreOperator
            && store.getChildOperators().isEmpty()
            && part.getTag() <= inputs.size()) {
          inputs.add(part.getTag(), store);
        }
      }
    }
    return inputs;
  }

  private static boolean joinsOwnReducers(
      List<BaseWork> parts, Operator<?> join, List<Operator<?>> inputs) {
    return inputs.size() == parts.size()
        && parts.stream()
            .allMatch(
                part ->
                    part instanceof ReduceWork
                        && part.getAnyRootOperator() != join
                        && part.getAllOperators().stream().filter(inputs::contains).count() == 1);
  }

  /** A merge join whose inputs are reducers of the same vertex, already sorted on its key. */
  private void readLocalJoin(BaseWork vertex, Operator<?> join, List<Operator<?>> inputs) {
    for (BaseWork part : Vertices.parts(vertex)) {
      addStage(
          vertex,
          part,
          Operators.tree(
              part.getAnyRootOperator(),
              operator -> operator != join && !(operator instanceof DummyStoreOperator)));
    }
    Stage joined = addStage(vertex, Vertices.parts(vertex).get(0), Operators.tree(join));
    for (int port = 0; port < inputs.size(); port++) {
      Operator<?> parent = inputs.get(port);
      boolean isStored = parent instanceof DummyStoreOperator;
      Operator<?> source = isStored ? Operators.parent(parent) : parent;
      shuffles.add(new Shuffle(owners.get(source), joined, port, source, isStored ? parent : join));
    }
  }

  private Stage addStage(BaseWork vertex, BaseWork part, List<Operator<?>> operators) {
    int reducers = 0;
    if (part instanceof ReduceWork) {
      Integer planned = ((ReduceWork) part).getNumReduceTasks();
      reducers = planned == null || planned < 1 ? -1 : planned;
    }
    Stage stage = new Stage(vertex.getName(), part, operators, reducers);

    stages.get(vertex.getName()).add(stage);
    operators.forEach(operator -> owners.put(operator, stage));
    return stage;
  }

  private void readEdge(BaseWork source, BaseWork vertex) {
    EdgeType type = vertices.graph.getEdgeType(source, vertex);
    for (BaseWork member : vertices.members(source)) {
      List<Operator<?>> sinks = Operators.of(member);
      sinks.removeIf(
          operator ->
              !(operator instanceof ReduceSinkOperator)
                  || !vertex.getName().equals(operator.getReduceOutputName()));
      int uses = 0;
      for (Operator<?> sink : sinks) {
        for (Stage stage : stages.get(vertex.getName())) {
          uses += readUses(sink, source.getName(), type, stage);
        }
      }
      if (sinks.size() != 1 || uses == 0) {
        pin(member, UNKNOWN_EDGE);
        pin(vertex, UNKNOWN_EDGE);
        for (Stage from : stages.get(member.getName())) {
          Stage to = stages.get(vertex.getName()).get(0);
          sideEdges.add(new SideEdge(SideEdge.Kind.ORDERING, from, from.root(), to, to.root(), 0));
        }
      } else if (type == EdgeType.ONE_TO_ONE_EDGE && !isForwarded(sinks.get(0))) {
        pin(member, "a later step relies on its partitioning");
      }
    }
  }

  /** Whether the rows of a sink go only to the root of a stage, and are marked as forwarded. */
  private boolean isForwarded(Operator<?> sink) {
    return shuffles.stream().anyMatch(shuffle -> shuffle.sink() == sink && shuffle.isForwarded())
        && sideEdges.stream().noneMatch(edge -> edge.source() == sink);
  }

  /** Notes what a stage does with the rows of a sink, and returns the number of such uses. */
  private int readUses(Operator<?> sink, String input, EdgeType type, Stage stage) {
    int before = shuffles.size() + sideEdges.size();
    Stage from = owners.get(sink);
    for (int port : shuffledPorts(stage, input)) {
      shuffles.add(new Shuffle(from, stage, port, Operators.parent(sink), sink));
      if (type != EdgeType.SIMPLE_EDGE
          && type != EdgeType.CUSTOM_SIMPLE_EDGE
          && !(type == EdgeType.ONE_TO_ONE_EDGE && isForwarded(sink))) {
        pin(stage, "its rows do not come by a shuffle on a key");
      }
    }
    for (Operator<?> operator : stage.operators().subList(1, stage.operators().size())) {
      for (int port : smallTablePorts(operator, input)) {
        sideEdges.add(new SideEdge(SideEdge.Kind.BROADCAST, from, sink, stage, operator, port));
        if (type != EdgeType.BROADCAST_EDGE) {
          pin(stage, "a map join in it relies on buckets or on Hive's own partitioning");
        }
      }
    }
    if (stage.work().getInputSourceToRuntimeValuesInfo().containsKey(input)) {
      sideEdges.add(new SideEdge(SideEdge.Kind.SEMIJOIN, from, sink, stage, stage.root(), 0));
      if (!stage.isScan()) {
        pin(stage, "it applies a semijoin filter");
      }
    }
    return shuffles.size() + sideEdges.size() - before;
  }

  private static Set<Integer> shuffledPorts(Stage stage, String input) {
    // A dynamically partitioned hash join has its small tables shuffled too.
    Set<Integer> ports = smallTablePorts(stage.root(), input);
    if (stage.work() instanceof ReduceWork && stage.work().getAnyRootOperator() == stage.root()) {
      ports.addAll(positions(((ReduceWork) stage.work()).getTagToInput(), input));
    }
    return ports;
  }

  private static Set<Integer> smallTablePorts(Operator<?> operator, String input) {
    return operator instanceof MapJoinOperator
        ? positions(((MapJoinOperator) operator).getConf().getParentToInput(), input)
        : new TreeSet<>();
  }

  private static Set<Integer> positions(Map<Integer, String> inputs, String input) {
    Set<Integer> positions = new TreeSet<>(inputs.keySet());
    positions.removeIf(position -> !inputs.get(position).equals(input));
    return positions;
  }

  private void readPruning(Operator<?> event) {
    if (event.getConf() instanceof DynamicPruningEventDesc) {
      String target = ((DynamicPruningEventDesc) event.getConf()).getVertexName();
      for (Stage to : stages.getOrDefault(target, Collections.emptyList())) {
        sideEdges.add(
            new SideEdge(SideEdge.Kind.PRUNING, owners.get(event), event, to, to.root(), 0));
      }
    }
  }

  private void pin(BaseWork vertex, String reason) {
    stages.get(vertex.getName()).forEach(stage -> stage.pin(reason));
  }

  private void pin(Stage stage, String reason) {
    stages.get(stage.vertex()).forEach(each -> each.pin(reason));
  }
}
