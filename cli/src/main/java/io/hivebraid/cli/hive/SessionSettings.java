package io.hivebraid.cli.hive;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The saved settings of a session in this JVM. The release tests compile it as Java 8. */
public final class SessionSettings implements SavedSettings {
  private final SessionState session;
  private final Map<String, String> settings;
  private final Map<String, String> variables;

  public SessionSettings(SessionState session) {
    this.session = session;
    this.settings = entries(session.getConf());
    this.variables = new HashMap<>(session.getHiveVariables());
  }

  @Override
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
