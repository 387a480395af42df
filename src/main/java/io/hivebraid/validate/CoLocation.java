package io.hivebraid.validate;

import io.hivebraid.plan.Plan;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.CellInput;
import io.hivebraid.rewrite.Feed;
import io.hivebraid.rewrite.FusedStep;
import io.hivebraid.rewrite.Fusion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Checks that each step of a fusion finds all rows of a key in one cell. It works forward from the
 * Muxes, where the passes work backward from each key.
 */
final class CoLocation {
  private final Fusion fusion;
  private final Plan plan;

  /** For each step that has been checked and each hashed column, the keys that hold its value. */
  private final Map<Stage, List<Set<Integer>>> placedBy = new HashMap<>();

  CoLocation(Fusion fusion, Plan plan) {
    this.fusion = fusion;
    this.plan = plan;
  }

  void check() {
    for (FusedStep step : fusion.steps()) {
      List<Set<Integer>> common = null;
      for (Feed feed : step.feeds()) {
        List<Set<Integer>> keys = hashedKeys(feed);
        Validator.require(
            !keys.isEmpty() && (common == null || common.size() == keys.size()),
            "the inputs of a step are hashed on different numbers of columns");
        for (int part = 0; common != null && part < keys.size(); part++) {
          keys.get(part).retainAll(common.get(part));
        }
        common = keys;
      }
      Stage stage = plan.stageOf(step.anchor());
      Validator.require(
          common.stream().noneMatch(Set::isEmpty), "the rows of a key do not meet in " + stage);
      placedBy.put(stage, common);
    }
  }

  /** For each hashed column, the keys of the receiving step that equal it on a feed's rows. */
  private List<Set<Integer>> hashedKeys(Feed feed) {
    List<Set<Integer>> keys = new ArrayList<>();
    for (CellInput input : fusion.inputs()) {
      int reader = input.readers().indexOf(feed);
      for (int column : reader < 0 ? new int[0] : input.router().splitKeys()) {
        keys.add(keysWhere(feed, key -> input.positions(reader)[feed.key(key)] == column));
      }
    }
    if (!keys.isEmpty()) {
      return keys;
    }
    Stage sender = feed.shuffle().from();
    Validator.require(placedBy.containsKey(sender), "a step runs before " + sender);
    for (Set<Integer> senderKeys : placedBy.get(sender)) {
      Terms terms = new Terms(sender, senderKeys);
      keys.add(keysWhere(feed, key -> terms.isKey(feed.columns().get(feed.key(key)), feed.tap())));
    }
    return keys;
  }

  private static Set<Integer> keysWhere(Feed feed, IntPredicate test) {
    return IntStream.range(0, feed.keyCount()).filter(test).boxed().collect(Collectors.toSet());
  }
}
