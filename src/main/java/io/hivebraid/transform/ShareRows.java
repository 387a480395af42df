package io.hivebraid.transform;

import io.hivebraid.config.Settings;
import io.hivebraid.physical.Fusion;
import io.hivebraid.physical.MuxInput;
import io.hivebraid.physical.PhysicalPlan;
import io.hivebraid.physical.StepInput;
import io.hivebraid.plan.Lineage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** Sends a row once for all the steps of a fusion that want it in the same cell. */
final class ShareRows implements Transform {
  private final PlanningContext context;

  ShareRows(PlanningContext context) {
    this.context = context;
  }

  @Override
  public PhysicalPlan apply(PhysicalPlan plan) {
    return context.settings.isOn(Settings.TRANSIT)
        ? plan.withFusions(
            fusion ->
                fusion.isGrid()
                        || fusion.twoRounds() != null
                        || fusion.inputs().get(0).spread() != null
                    ? fusion
                    : share(fusion, plan))
        : plan;
  }

  private static Fusion share(Fusion fusion, PhysicalPlan plan) {
    List<Bundle> bundles = new ArrayList<>();
    for (MuxInput input : fusion.inputs()) {
      StepInput reader = input.readers().get(0);
      Operator<?> origin = Lineage.origin(reader.source());
      Object rows =
          origin instanceof TableScanOperator
              ? plan.keeperOf(plan.stock().stageOf(origin))
              : origin;
      boolean passesFile = plan.stock().passesFile(reader.shuffle(), fusion.stages());
      Bundle single = new Bundle(input, passesFile ? reader : rows);
      Optional<Bundle> sharer = bundles.stream().filter(each -> each.fits(single)).findFirst();
      if (sharer.isPresent()) {
        sharer.get().add(single);
      } else {
        bundles.add(single);
      }
    }
    return fusion.withInputs(bundles.stream().map(Bundle::input).collect(Collectors.toList()));
  }

  /** The readers of one stream so far. */
  private static final class Bundle {
    /** The same for readers that filter and project the same rows. */
    private final Object rows;

    private final int[] keys;
    private final List<StepInput> readers = new ArrayList<>();
    private final List<int[]> positions = new ArrayList<>();

    /** Each column on the common rows; null where it is a reader's own, such as a random number. */
    private final List<ExprNodeDesc> columns = new ArrayList<>();

    Bundle(MuxInput input, Object rows) {
      StepInput reader = input.readers().get(0);
      this.rows = rows;
      keys = input.routedBy();
      readers.add(reader);
      positions.add(input.positions(0));
      reader.columns().forEach(column -> columns.add(Lineage.atOrigin(column, reader.source())));
    }

    boolean fits(Bundle single) {
      boolean fits =
          rows.equals(single.rows)
              && readers.size() < MuxInput.MOST_READERS
              && keys.length == single.keys.length;
      for (int part = 0; fits && part < keys.length; part++) {
        ExprNodeDesc key = columns.get(keys[part]);
        // A column that is two parts of the reader's key can fill only one of the shared columns.
        int firstUse = ArrayUtils.indexOf(single.keys, single.keys[part]);
        fits =
            key != null
                && key.isSame(single.columns.get(single.keys[part]))
                && keys[firstUse] == keys[part];
      }
      return fits;
    }

    void add(Bundle single) {
      int[] at = new int[single.columns.size()];
      Arrays.setAll(at, column -> position(single.columns.get(column)));
      // The key may stand twice among the first reader's columns, and the router reads just one.
      for (int part = 0; part < keys.length; part++) {
        at[single.keys[part]] = keys[part];
      }
      readers.add(single.readers.get(0));
      positions.add(at);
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

    MuxInput input() {
      return new MuxInput(readers, positions.toArray(new int[0][]), keys);
    }
  }
}
