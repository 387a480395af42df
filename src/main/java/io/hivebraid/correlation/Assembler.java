package io.hivebraid.correlation;

import io.hivebraid.plan.Lineage;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Unsupported;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import io.hivebraid.runtime.operator.HashRouter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Turns a group of stages into a fusion, in which readers of the same rows share them. */
final class Assembler {
  private final Plan plan;
  private final StepCompiler compiler;
  private final Names names;
  private final boolean sharesRows;

  Assembler(Plan plan, StepCompiler compiler, boolean sharesRows) {
    this.plan = plan;
    this.compiler = compiler;
    this.names = new Names(plan);
    this.sharesRows = sharesRows;
  }

  /**
   * The fusion of a group, not yet sized.
   *
   * @param scanOf gives equal values for the stages that are to share a scan
   */
  Fusion assemble(Group group, Function<Stage, Object> scanOf) throws Unsupported {
    List<Stage> stages = new ArrayList<>(plan.stages());
    stages.retainAll(group.stages());
    List<FusedStep> steps = new ArrayList<>();
    List<Bundle> bundles = new ArrayList<>();
    for (Stage stage : stages) {
      FusedStep step = compiler.compile(stage, group.stages());
      steps.add(step);
      for (Feed feed : step.feeds()) {
        if (!group.stages().contains(feed.shuffle().from())) {
          int[] keys = Arrays.stream(group.keysOf(stage)).map(feed::key).toArray();
          Object source = compiler.passesFile(feed.shuffle(), stages) ? feed : source(feed, scanOf);
          addToBundle(new Bundle(feed, keys, source), bundles);
        }
      }
    }
    return new Fusion(
        stages, steps, bundles.stream().map(Bundle::input).collect(Collectors.toList()));
  }

  /** The same for feeds that filter and project the same rows. */
  private Object source(Feed feed, Function<Stage, Object> scanOf) {
    Operator<?> origin = Lineage.origin(feed.tap());
    return origin instanceof TableScanOperator ? scanOf.apply(plan.stageOf(origin)) : origin;
  }

  private void addToBundle(Bundle single, List<Bundle> bundles) {
    for (Bundle bundle : bundles) {
      if (sharesRows && bundle.absorb(single)) {
        return;
      }
    }
    bundles.add(single);
  }

  /** The readers of one input so far. */
  private final class Bundle {
    private final Object source;
    private final int[] keys;
    private final List<Feed> readers = new ArrayList<>();
    private final List<int[]> positions = new ArrayList<>();

    /** Each column on the common rows; null where it is a reader's own, such as a random number. */
    private final List<ExprNodeDesc> columns = new ArrayList<>();

    Bundle(Feed feed, int[] keys, Object source) {
      this.source = source;
      this.keys = keys;
      readers.add(feed);
      positions.add(IntStream.range(0, feed.columns().size()).toArray());
      feed.columns().forEach(column -> columns.add(Lineage.atOrigin(column, feed.tap())));
    }

    boolean absorb(Bundle single) {
      if (!source.equals(single.source) || readers.size() == CellInput.MOST_READERS) {
        return false;
      }
      for (int part = 0; part < keys.length; part++) {
        ExprNodeDesc key = columns.get(keys[part]);
        // A column that is two parts of the reader's key can fill only one of the shared columns.
        int firstUse = ArrayUtils.indexOf(single.keys, single.keys[part]);
        if (key == null
            || !key.isSame(single.columns.get(single.keys[part]))
            || keys[firstUse] != keys[part]) {
          return false;
        }
      }
      int[] at = new int[single.columns.size()];
      Arrays.setAll(at, column -> position(single.columns.get(column)));
      // The key may stand twice among the first reader's columns, and the router reads just one.
      for (int part = 0; part < keys.length; part++) {
        at[single.keys[part]] = keys[part];
      }

      readers.add(single.readers.get(0));
      positions.add(at);
      return true;
    }

    private int position(ExprNodeDesc column) {
      for (int i = 0; column != null && i < columns.size(); i++) {
        if (column.isSame(columns.get(i))) {
          return i;
        }
      }
      columns.add(column);
      return columns.size() - 1;
    }

    CellInput input() {
      Feed first = readers.get(0);
      List<ExprNodeDesc> shown =
          Arrays.stream(keys).mapToObj(first.columns()::get).collect(Collectors.toList());
      return new CellInput(
          readers,
          positions.toArray(new int[0][]),
          new HashRouter(keys),
          names.of(shown, first.tap()));
    }
  }
}
