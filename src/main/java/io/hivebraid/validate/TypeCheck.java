package io.hivebraid.validate;

import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.Step;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Expressions;
import io.hivebraid.plan.Shuffle;
import io.hivebraid.plan.Stage;
import io.hivebraid.runtime.multiway.Grid;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Checks that values which are hashed together, or share a column, have one type. */
final class TypeCheck {
  private TypeCheck() {}

  static void check(Fusion fusion) {
    for (MuxInput stream : fusion.inputs()) {
      for (int reader = 0; reader < stream.readers().size(); reader++) {
        List<TypeInfo> shared =
            Arrays.stream(stream.positions(reader))
                .mapToObj(stream.types()::get)
                .collect(Collectors.toList());
        Validator.require(
            shared.equals(Expressions.types(stream.readers().get(reader).columns())),
            "the readers of a Mux differ in the type of a column");
      }
    }
    for (Step step : fusion.steps()) {
      Map<Object, List<TypeInfo>> known = new HashMap<>();
      for (StepInput input : step.inputs()) {
        requireSame(known, input.port(), input.columns(), step);
        hashed(input, step).forEach((name, key) -> requireSame(known, name, key, step));
        if (fusion.isInternal(input)) {
          Step sender = fusion.stepOf(input.shuffle().from());
          hashed(sender.inputs().get(0), sender)
              .forEach((name, key) -> requireSame(known, name, key, step));
        }
      }
      Grid grid = step.partitioning().grid();
      int ports = grid == null ? stockPorts(step.stage()) : grid.keys().inputs();
      Validator.require(
          IntStream.range(0, ports).allMatch(known::containsKey),
          step.stage() + " has a port without rows");
    }
  }

  private static int stockPorts(Stage stage) {
    return (int) stage.inputs().stream().map(Shuffle::port).distinct().count();
  }

  /** What an input is hashed on: one key, or on a grid one for each dimension that it has. */
  private static Map<String, List<ExprNodeDesc>> hashed(StepInput input, Step step) {
    Grid grid = step.partitioning().grid();
    if (grid == null) {
      return Collections.singletonMap("key", input.columns(input.hashed(step.partitioning())));
    }
    Map<String, List<ExprNodeDesc>> keys = new HashMap<>();
    for (int dimension = 0; dimension < grid.keys().attributes(); dimension++) {
      if (grid.keys().has(input.port(), dimension)) {
        int[] columns = grid.keys().columns(input.port(), dimension);
        Validator.require(
            Arrays.stream(columns)
                .allMatch(
                    c -> IntStream.range(0, input.keyCount()).anyMatch(k -> input.key(k) == c)),
            "the grid of " + step.stage() + " hashes a column that is no key");
        keys.put("key " + dimension, input.columns(columns));
      }
    }
    return keys;
  }

  private static void requireSame(
      Map<Object, List<TypeInfo>> known, Object name, List<ExprNodeDesc> values, Step step) {
    List<TypeInfo> types = Expressions.types(values);
    Validator.require(
        known.computeIfAbsent(name, first -> types).equals(types),
        "the inputs of " + step.stage() + " differ in type");
  }
}
