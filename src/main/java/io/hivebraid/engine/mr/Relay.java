package io.hivebraid.engine.mr;

import io.hivebraid.compat.Descs;
import io.hivebraid.compat.Features;
import io.hivebraid.plan.Copies;
import io.hivebraid.plan.Modes;
import io.hivebraid.plan.Operators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.OperatorFactory;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.UnionOperator;
import org.apache.hadoop.hive.ql.plan.MapWork;

/**
 * Rows that reach a job's shuffle by way of a file or a union. The rules are shown a copy of the
 * operators after that, hung directly below the rows' source, which is how Tez would have them.
 *
 * <pre>
 *   exit - FileSink   ...   TableScan - [Union] - a - b - ReduceSink      as Hive runs it
 *   exit - a' - b' - ReduceSink'                                          as the rules see it
 * </pre>
 *
 * The copies know their parent, but it does not know them until the relay is rewritten.
 */
final class Relay {
  final Job receiver;
  final Operator<?> exit;

  /** The exit's child, which is a file sink or a union. */
  final Operator<?> outlet;

  /** The scan of the file; null if the rows do not pass through one. */
  final MapWork file;

  final List<Operator<?>> copies = new ArrayList<>();

  /** A relay through the given {@link #chain}. */
  Relay(
      Job receiver,
      Operator<?> exit,
      Operator<?> outlet,
      MapWork file,
      List<Operator<?>> chain,
      Modes modes) {
    this.receiver = receiver;
    this.exit = exit;
    this.outlet = outlet;
    this.file = file;
    for (Operator<?> original : chain) {
      Operator<?> copy =
          OperatorFactory.get(
              original.getCompilationOpContext(),
              Copies.of(original.getConf()),
              original.getSchema());
      Features.copyHashVersion(original, copy);
      Operator<?> parent = copies.isEmpty() ? exit : sink();
      copy.getParentOperators().add(parent);
      if (parent != exit) {
        parent.getChildOperators().add(copy);
      }
      modes.inherit(copy, original);
      copies.add(copy);
    }
  }

  /**
   * The operators from a child down to a shuffle, without unions; null unless all can be copied.
   */
  static List<Operator<?>> chain(Operator<?> parent, Operator<?> child) {
    if (child instanceof ReduceSinkOperator) {
      return new ArrayList<>(Collections.singleton(child));
    }
    boolean isUnion = child instanceof UnionOperator && columns(parent).equals(columns(child));
    boolean copies =
        child instanceof SelectOperator
            || child instanceof FilterOperator
            || Operators.isPartialAggregate(child);
    List<Operator<?>> next = Operators.children(child);
    List<Operator<?>> rest =
        (isUnion || copies) && next.size() == 1 ? chain(child, next.get(0)) : null;
    if (rest != null && copies) {
      rest.add(0, child);
    }
    return rest;
  }

  private static List<String> columns(Operator<?> operator) {
    return Descs.columns(operator.getSchema()).stream()
        .map(column -> column.getInternalName() + " " + column.getTypeName())
        .collect(Collectors.toList());
  }

  Operator<?> sink() {
    return copies.get(copies.size() - 1);
  }

  /** Sends the rows straight to the copies, which now run in the same job as the exit. */
  void shortCut() {
    exit.replaceChild(outlet, copies.get(0));
  }

  /** Keeps the file, and puts the copies below its scan, which it returns. */
  Operator<?> keepFile() {
    Operator<?> scan = file.getAnyRootOperator();
    scan.setChildOperators(new ArrayList<>(copies.subList(0, 1)));
    copies.get(0).replaceParent(exit, scan);
    return scan;
  }
}
