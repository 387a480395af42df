package io.hivebraid.physical;

import io.hivebraid.plan.Declined;
import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** One rewrite that a rule found, and what became of it. */
public final class Finding {
  /** The kinds of rewrite, in the order in which they are reported. */
  public enum Kind {
    MULTIWAY("multiway"),
    INPUT("input"),
    TRANSIT("transit"),
    JOB_FLOW("job-flow"),
    CELL_SHUFFLE("cell shuffle"),
    BROADCAST_JOIN("broadcast join"),
    TOP_ROWS("top rows"),
    SKEW("skew");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  private final Kind kind;
  private final String subject;
  private final String keys;
  private final List<Stage> stages;
  private final List<String> details;
  private final Declined declined;

  /**
   * A rewrite that is made.
   *
   * @param subject the tables or steps, in the user's names
   * @param keys the columns that they share; null if none
   * @param stages those of Hive's plan that it is about
   */
  public Finding(Kind kind, String subject, String keys, List<Stage> stages) {
    this(kind, subject, keys, stages, Collections.emptyList(), null);
  }

  private Finding(
      Kind kind,
      String subject,
      String keys,
      List<Stage> stages,
      List<String> details,
      Declined declined) {
    this.kind = kind;
    this.subject = subject;
    this.keys = keys;
    this.stages = Collections.unmodifiableList(new ArrayList<>(stages));
    this.details = Collections.unmodifiableList(new ArrayList<>(details));
    this.declined = declined;
  }

  /** The same rewrite, not made; or made, if the reason is null. */
  public Finding declined(Declined reason) {
    return new Finding(kind, subject, keys, stages, details, reason);
  }

  public Finding withDetails(List<String> lines) {
    return new Finding(kind, subject, keys, stages, lines, declined);
  }

  /** Whether both tell of the same rewrite. */
  boolean isAbout(Finding other) {
    return kind == other.kind
        && subject.equals(other.subject)
        && Objects.equals(keys, other.keys)
        && stages.equals(other.stages);
  }

  public Kind kind() {
    return kind;
  }

  public String subject() {
    return subject;
  }

  public String keys() {
    return keys;
  }

  public List<Stage> stages() {
    return stages;
  }

  /** Why the rewrite is not made; null if it is. */
  public Declined declined() {
    return declined;
  }

  /** Further lines, such as the estimated costs. */
  public List<String> details() {
    List<String> all = new ArrayList<>(details);
    if (declined != null && declined.detail() != null) {
      all.add(declined.detail());
    }
    return all;
  }
}
