package io.hivebraid.cli.hive;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A session's settings and variables at one moment. */
public final class SavedSettings {
  private final SessionState session;
  private final Map<String, String> settings;
  private final Map<String, String> variables;

  SavedSettings(SessionState session) {
    this.session = session;
    this.settings = entries(session.getConf());
    this.variables = new HashMap<>(session.getHiveVariables());
  }

  /** Puts the session back as it was. May be called more than once. */
  public void restore() {
    Configuration conf = session.getConf();
    Map<String, String> current = entries(conf);
    current.keySet().stream().filter(key -> !settings.containsKey(key)).forEach(conf::unset);
    settings.forEach(
        (key, value) -> {
          if (!value.equals(current.get(key))) {
            conf.set(key, value);
          }
        });
    session.getHiveVariables().clear();
    session.getHiveVariables().putAll(variables);
  }

  private static Map<String, String> entries(Configuration conf) {
    Map<String, String> entries = new HashMap<>();
    conf.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    return entries;
  }
}
