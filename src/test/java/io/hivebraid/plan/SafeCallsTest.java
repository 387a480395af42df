package io.hivebraid.plan;

import static io.hivebraid.plan.Calls.call;
import static io.hivebraid.plan.Calls.cast;
import static io.hivebraid.plan.Calls.column;
import static io.hivebraid.plan.Calls.constant;
import static io.hivebraid.plan.Extremes.type;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Holds the accepted expressions against Hive's two implementations of them. */
@ExtendWith(Sessions.class)
class SafeCallsTest {
  /** Multiplies the number of calls of each form, and of nested calls. */
  private static final int EFFORT = Integer.getInteger("modes.effort", 1);

  private static final List<ExprNodeDesc> CANDIDATES = Calls.candidates();

  private final HiveConf conf = new HiveConf();

  @Test
  void acceptedCallsAgree() {
    assertThat(differences(false, call -> true)).isEmpty();
  }

  @Test
  void acceptedFiltersAgree() {
    for (boolean decimal64 : List.of(false, true)) {
      VectorSafety safety = safety(decimal64);
      ExpressionModes modes = new ExpressionModes(conf, decimal64);
      assertThat(
              CANDIDATES.stream()
                  .filter(
                      call ->
                          TypeFamily.of(call) == TypeFamily.BOOLEAN
                              && safety.isSafeFilter(call)
                              && !safety.isSafe(call))
                  .flatMap(call -> modes.differenceAsFilter(call).stream()))
          .isEmpty();
    }
    assertThat(safety(false).isSafeFilter(call("<", column("bigint"), constant(1L)))).isTrue();
  }

  @Test
  void acceptedCallsAgreeOnDecimal64() {
    assertThat(differences(true, call -> has(call, TypeFamily.DECIMAL))).isEmpty();
  }

  @Test
  void acceptedCallsAgreeUnderTheOtherOverflowRule() {
    ConfVars checked = ConfVars.HIVE_VECTORIZATION_USE_CHECKED_EXPRESSIONS;
    conf.setBoolVar(checked, !conf.getBoolVar(checked));
    assertThat(differences(false, call -> TypeFamily.of(call) == TypeFamily.INTEGER)).isEmpty();
  }

  @Test
  void acceptedCallsAgreeInsideOneAnother() {
    List<String> differences = new ArrayList<>();
    for (boolean decimal64 : List.of(false, true)) {
      Nesting nesting = new Nesting(safety(decimal64));
      for (int i = 0; i < 1000 * EFFORT; i++) {
        // The columns of one SELECT share scratch vectors.
        new ExpressionModes(conf, decimal64)
            .difference(nesting.draw(), nesting.draw())
            .ifPresent(differences::add);
      }
    }
    assertThat(differences).isEmpty();
  }

  @Test
  void refusesCallsThatDiffer() {
    ExprNodeDesc text = column("string");
    List<ExprNodeDesc> calls =
        List.of(
            cast(text, type("int")),
            cast(column("double"), type("int")),
            cast(column("bigint"), type("int")),
            cast(column("decimal(25,4)"), type("double")),
            call("*", column("float"), column("float")),
            cast(call("+", column("int"), constant(1)), type("bigint")),
            call(">", column("double"), constant(1.0)),
            call("=", column("double"), column("double")),
            call("substr", column("varchar(20)"), constant(2)),
            call("length", text));
    // These differ on Hive 4 only.
    assertThat(safety(false).isSafe(call("year", text))).isFalse();
    assertThat(Stream.of("\\%%", "_a%"))
        .noneMatch(like -> safety(false).isSafe(call("like", text, constant(like))));
    for (ExprNodeDesc call : calls) {
      assertThat(safety(false).isSafe(call)).as(call.getExprString()).isFalse();
      assertThat(new ExpressionModes(conf, false).difference(call))
          .as(call.getExprString())
          .hasValueSatisfying(difference -> assertThat(difference).contains("in rows and"));
    }
  }

  @Test
  void refusesOnScansWhatDiffersOnDecimal64Only() {
    ExprNodeDesc narrowing = cast(column("decimal(18,6)"), type("decimal(7,2)"));
    assertThat(safety(false).isSafe(narrowing)).isTrue();
    assertThat(safety(true).isSafe(narrowing)).isFalse();
    assertThat(new ExpressionModes(conf, true).difference(narrowing)).isPresent();
  }

  @Test
  void acceptsEverydayExpressions() {
    ExprNodeDesc price = column("decimal(15,2)");
    ExprNodeDesc promoted = call("like", column("varchar(25)"), constant("PROMO%"));
    assertThat(
            List.of(
                call("*", price, call("-", constant(1), price)),
                call("/", price, price),
                call("when", promoted, column("bigint"), constant(0)),
                call("coalesce", column("string"), constant("none")),
                call("in", call("year", column("date")), constant(1995), constant(1996)),
                call("hash", column("bigint"), column("string"), price)))
        .allMatch(safety(false)::isSafe);
  }

  private VectorSafety safety(boolean decimal64) {
    return decimal64 ? VectorSafety.ofScans(conf) : new VectorSafety(conf);
  }

  private List<String> differences(boolean decimal64, Predicate<ExprNodeDesc> wanted) {
    List<ExprNodeDesc> calls = new ArrayList<>(CANDIDATES);
    Collections.shuffle(calls, new Random(1));
    Map<String, Integer> seen = new HashMap<>();
    ExpressionModes modes = new ExpressionModes(conf, decimal64);
    return calls.stream()
        .filter(wanted.and(safety(decimal64)::isSafe))
        .filter(call -> seen.merge(form(call), 1, Integer::sum) <= 3 * EFFORT)
        .flatMap(call -> modes.difference(call).stream())
        .toList();
  }

  /** What decides on Hive's implementation: the function, and the kind of each argument. */
  private static String form(ExprNodeDesc expression) {
    return Expressions.nodes(expression)
        .map(node -> function(node) + TypeFamily.of(node))
        .collect(
            Collectors.joining(
                " ",
                Expressions.calls(expression, UDFLike.class) ? expression.getExprString() : "",
                ""));
  }

  private static String function(ExprNodeDesc node) {
    if (node instanceof ExprNodeGenericFuncDesc call) {
      return Expressions.functionClass(call).getName();
    }
    return node instanceof ExprNodeConstantDesc value ? "null=" + (value.getValue() == null) : "";
  }

  private static boolean has(ExprNodeDesc expression, TypeFamily family) {
    return TypeFamily.any(Expressions.nodes(expression).toList(), family);
  }

  /** Puts accepted calls in the place of the columns of accepted calls. */
  private static final class Nesting {
    private final Random random = new Random(1);
    private final VectorSafety safety;
    private final List<List<ExprNodeDesc>> byFunction;
    private final Map<TypeFamily, List<List<ExprNodeDesc>>> byFamily = new HashMap<>();

    Nesting(VectorSafety safety) {
      this.safety = safety;
      Map<String, List<ExprNodeDesc>> calls = new TreeMap<>();
      for (ExprNodeDesc call : CANDIDATES) {
        if (call instanceof ExprNodeGenericFuncDesc && safety.isSafe(call)) {
          String key = function(call) + TypeFamily.of(call);
          calls.computeIfAbsent(key, absent -> new ArrayList<>()).add(call);
        }
      }
      byFunction = List.copyOf(calls.values());
      for (List<ExprNodeDesc> alike : byFunction) {
        byFamily.computeIfAbsent(TypeFamily.of(alike.get(0)), key -> new ArrayList<>()).add(alike);
      }
    }

    ExprNodeDesc draw() {
      return draw(byFunction, 2);
    }

    private ExprNodeDesc draw(List<List<ExprNodeDesc>> choices, int depth) {
      ExprNodeDesc outer = Calls.pick(Calls.pick(choices, random), random);
      List<ExprNodeDesc> arguments = new ArrayList<>();
      for (ExprNodeDesc argument : outer.getChildren()) {
        List<List<ExprNodeDesc>> inner = byFamily.get(TypeFamily.of(argument));
        boolean nests =
            depth > 0
                && inner != null
                && argument instanceof ExprNodeColumnDesc
                && random.nextBoolean();
        arguments.add(nests ? draw(inner, depth - 1) : argument);
      }
      ExprNodeDesc nested = Calls.withArguments((ExprNodeGenericFuncDesc) outer, arguments);
      return nested != null && safety.isSafe(nested) ? nested : outer;
    }
  }
}
