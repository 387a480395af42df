package io.hivebraid.rewrite;

import io.hivebraid.plan.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One correlation or multiway join that a pass found, and what became of it. */
public final class Finding {
  /** The kinds of rewrite. */
  public enum Kind {
    INPUT("input"),
    TRANSIT("transit"),
    JOB_FLOW("job-flow"),
    MULTIWAY("multiway");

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
  private final String refusal;
  private final List<String> details = new ArrayList<>();
  private final Set<String> vertices = new LinkedHashSet<>();
  private String remedy;

  private Finding(Kind kind, String subject, String keys, String refusal) {
    this.kind = kind;
    this.subject = subject;
    this.keys = keys;
    this.refusal = refusal;
  }

  /**
   * A rewrite that is made.
   *
   * @param subject the tables or steps, in the user's names
   * @param keys the columns that they share; null if none
   */
  public static Finding applied(Kind kind, String subject, String keys) {
    return new Finding(kind, subject, keys, null);
  }

  public static Finding declined(Kind kind, String subject, String keys, String reason) {
    return new Finding(kind, subject, keys, reason);
  }

  /** Adds a line, such as the estimated costs. */
  public Finding detail(String line) {
    details.add(line);
    return this;
  }

  /** Names the stages of Hive's plan that it is about. */
  public Finding at(List<Stage> stages) {
    stages.forEach(stage -> vertices.add(stage.vertex()));
    return this;
  }

  public List<String> vertices() {
    return new ArrayList<>(vertices);
  }

  /** Names the statement that would change a refusal. */
  public Finding remedy(String statement) {
    remedy = statement;
    return this;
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

  /** Why the rewrite is not made; null if it is. */
  public String refusal() {
    return refusal;
  }

  public String remedy() {
    return remedy;
  }

  public List<String> details() {
    return Collections.unmodifiableList(details);
  }
}
