package io.hivebraid.correlation;

import io.hivebraid.plan.Stage;
import io.hivebraid.plan.Step;
import io.hivebraid.plan.Unsupported;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stages that can run behind one cell shuffle, and the cell key that lets them. This is the one
 * place that decides co-partitioning.
 *
 * <p>The cell key has one or more parts, and each part names one key of every stage. Rows that
 * enter a stage from outside are hashed on those keys, in the order of the parts and as the same
 * types. So rows that agree on all of a stage's keys meet in one cell, which is all that the stage
 * needs. Rows that go from one stage of the group to another are not hashed again. That is right
 * only if they are already in the cell that hashing would choose, so a part is kept only if every
 * such shuffle carries it: the receiver's key equals the sender's on every row.
 */
final class Group {
  private final Set<Stage> stages;
  private final List<Map<Stage, Integer>> parts;

  /** A stage by itself, whose cell key is all of its keys. */
  Group(Step step) {
    stages = Collections.singleton(step.stage());
    parts = new ArrayList<>();
    for (int key = 0; key < step.keyTypes().size(); key++) {
      parts.add(Collections.singletonMap(step.stage(), key));
    }
  }

  private Group(Set<Stage> stages, List<Map<Stage, Integer>> parts) {
    this.stages = stages;
    this.parts = parts;
  }

  /**
   * Joins two groups along a link from this one to the other.
   *
   * @param jobFlows the links along all of the plan's shuffles between reduce stages
   */
  Group merge(Group that, Link link, List<Link> jobFlows) throws Unsupported {
    Set<Stage> all = new HashSet<>(stages);
    all.addAll(that.stages);
    List<Map<Stage, Integer>> common = new ArrayList<>();
    for (Map<Stage, Integer> mine : parts) {
      for (Map<Stage, Integer> theirs : that.parts) {
        if (link.joins(mine.get(link.one), theirs.get(link.other))) {
          Map<Stage, Integer> part = new HashMap<>(mine);
          part.putAll(theirs);
          common.add(part);
        }
      }
    }
    Unsupported.when(common.isEmpty(), "the steps that they are fused with do not share this key");
    for (Link inner : jobFlows) {
      if (all.contains(inner.one) && all.contains(inner.other)) {
        common.removeIf(part -> !inner.joins(part.get(inner.one), part.get(inner.other)));
      }
    }
    Unsupported.when(common.isEmpty(), "one of them also feeds the other on a different key");
    return new Group(all, common);
  }

  Set<Stage> stages() {
    return stages;
  }

  /** For each part of the cell key, which of the stage's keys it is. */
  int[] keysOf(Stage stage) {
    return parts.stream().mapToInt(part -> part.get(stage)).toArray();
  }
}
