package io.hivebraid.correlation;

import io.hivebraid.config.Settings;
import io.hivebraid.plan.Names;
import io.hivebraid.plan.Stage;
import io.hivebraid.rewrite.Decisions;
import io.hivebraid.rewrite.Finding;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells the user what became of each transit and job-flow correlation. */
final class LinkReport {
  private final Decisions decisions;
  private final Settings settings;
  private final Grouping grouping;
  private final Map<Stage, Refusal> refusedGroups;
  private final Names names;
  private final Set<List<Object>> told = new HashSet<>();

  LinkReport(
      Decisions decisions,
      Settings settings,
      Grouping grouping,
      Map<Stage, Refusal> refusedGroups) {
    this.decisions = decisions;
    this.settings = settings;
    this.grouping = grouping;
    this.refusedGroups = refusedGroups;
    this.names = new Names(decisions.plan());
  }

  void report(Links links) {
    for (Link link : links.transits()) {
      Stage source = link.shuffle.from();
      String rows = source.isScan() ? Names.table(source.root()) : "the " + names.of(source);
      String readers =
          link.one == link.other
              ? "twice by " + names.of(link.one)
              : "by " + names.of(link.one) + " and " + names.of(link.other);
      report(link, rows + ", shuffled " + readers);
    }
    for (Link link : links.jobFlows()) {
      if (link.exists()) {
        report(link, names.of(link.one) + ", then " + names.of(link.other));
      } else if (link.obstacle() != null && hasKeys(link.one) && hasKeys(link.other)) {
        // Without a step, nothing is known of the sender's keys, but the user may expect a rewrite.
        tell(
            link,
            new Refusal(link.one.vertex() + ": " + link.obstacle(), null)
                .finding(link.kind, names.of(link.one) + ", then " + names.of(link.other), null));
      }
    }
  }

  private static boolean hasKeys(Stage stage) {
    return stage.inputs().stream().anyMatch(input -> !Link.keys(input).isEmpty());
  }

  private void report(Link link, String subject) {
    String keys = names.of(link.commonKeys(), link.shuffle.tap());
    Refusal refusal = refusal(link);
    tell(
        link,
        refusal == null
            ? Finding.applied(link.kind, subject, keys)
            : refusal.finding(link.kind, subject, keys));
  }

  private Refusal refusal(Link link) {
    if (link.kind == Finding.Kind.TRANSIT && !settings.isOn(Settings.TRANSIT)) {
      return Refusal.turnedOff(Settings.TRANSIT);
    }
    Refusal refusal = grouping.refusal(link);
    if (refusal == null && !decisions.isFused(link.one)) {
      return refusedGroups.getOrDefault(
          link.one,
          new Refusal("its inputs are not the same rows by the time they are shuffled", null));
    }
    return refusal;
  }

  private void tell(Link link, Finding finding) {
    boolean inMultiwayJoin =
        decisions.isFused(link.one)
            && finding.refusal() != null
            && decisions.fusions().stream()
                .anyMatch(
                    fusion -> fusion.stages().containsAll(Arrays.asList(link.one, link.other)))
            && settings.isOn(Settings.TRANSIT);
    if (!inMultiwayJoin && told.add(Arrays.asList(link.kind, finding.subject(), finding.keys()))) {
      decisions.report(finding.at(Arrays.asList(link.one, link.other)));
    }
  }
}
