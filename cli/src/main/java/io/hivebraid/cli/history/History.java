package io.hivebraid.cli.history;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.hivebraid.cli.check.ScratchTables;
import io.hivebraid.cli.script.Fingerprint;
import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.script.ScriptStatement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;

/** Sums up the runs in a log, by query. Its memory is bounded however many there are. */
public final class History {
  private static final int MOST_CHARACTERS = 30_000_000;

  /** What a group takes beside its text, in characters. */
  private static final int OVERHEAD = 300;

  private static final Pattern MAY_READ =
      Pattern.compile("\\(|(select|with|from|insert|create|update|delete|merge) ");

  private final Map<HashCode, QueryGroup> groups = new HashMap<>();
  private final String defaultDatabase;
  private final long mostCharacters;
  private long characters;
  private long runs;
  private long failedRuns;
  private long forgottenGroups;
  private double seconds;
  private String from;
  private String to;

  /** Runs whose session shows no USE are in {@code defaultDatabase}, which may be null. */
  public History(String defaultDatabase) {
    this(defaultDatabase, MOST_CHARACTERS);
  }

  History(String defaultDatabase, long mostCharacters) {
    this.defaultDatabase = StringUtils.lowerCase(defaultDatabase, Locale.ROOT);
    this.mostCharacters = mostCharacters;
  }

  /** Counts one run. Those of {@code braid check} on its scratch tables are not the site's work. */
  public void add(Run run) {
    if (StringUtils.contains(run.sql(), ScratchTables.PREFIX)) {
      return;
    }
    from = ObjectUtils.min(from, run.time());
    to = ObjectUtils.max(to, run.time());
    if (run.failed()) {
      failedRuns++;
      return;
    }
    runs++;
    seconds += run.seconds();
    if (run.sql() != null) {
      group(run.database() == null ? run.in(defaultDatabase) : run);
    }
  }

  /** The longest in all first. */
  public List<QueryGroup> groups() {
    return groups.values().stream()
        .sorted(Comparator.comparingDouble(QueryGroup::seconds).reversed())
        .toList();
  }

  /** Of every statement that succeeded, whether or not it is a query. */
  public long runs() {
    return runs;
  }

  /** Of those runs. */
  public double seconds() {
    return seconds;
  }

  public long failedRuns() {
    return failedRuns;
  }

  /** How many short queries were dropped to make room. Their time still counts in the total. */
  public long forgottenGroups() {
    return forgottenGroups;
  }

  /** When the first run ended, to the minute. */
  public String from() {
    return StringUtils.left(from, "yyyy-MM-dd HH:mm".length());
  }

  /** When the last run ended, to the minute. */
  public String to() {
    return StringUtils.left(to, "yyyy-MM-dd HH:mm".length());
  }

  private void group(Run run) {
    String fingerprint = Fingerprint.of(run.sql());
    if (!MAY_READ.matcher(fingerprint).lookingAt()) {
      return;
    }
    HashCode key = Hashing.sha256().hashUnencodedChars(run.database() + " " + fingerprint);
    QueryGroup group = groups.get(key);
    if (group != null) {
      characters -= size(group);
    } else if (readsTables(run.sql())) {
      group = new QueryGroup();
      groups.put(key, group);
    } else {
      return;
    }
    group.add(run);
    characters += size(group);
    if (characters > mostCharacters) {
      forgetShortest();
    }
  }

  private static boolean readsTables(String sql) {
    try {
      List<ScriptStatement> statements = Script.parse("", sql).statements();
      return statements.size() == 1 && statements.get(0).readsTables();
    } catch (ScriptException unclosedQuote) {
      return false;
    }
  }

  private void forgetShortest() {
    List<HashCode> keys = new ArrayList<>(groups.keySet());
    keys.sort(Comparator.comparingDouble(key -> groups.get(key).seconds()));
    for (Iterator<HashCode> key = keys.iterator(); characters > mostCharacters / 2; ) {
      characters -= size(groups.remove(key.next()));
      forgottenGroups++;
    }
  }

  private static int size(QueryGroup group) {
    return group.sql().length() + OVERHEAD;
  }
}
