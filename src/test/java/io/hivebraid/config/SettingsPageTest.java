package io.hivebraid.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivebraid.cost.Weight;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.junit.jupiter.api.Test;

/** Keeps the manual's page of settings equal to the code. */
class SettingsPageTest {
  private static final Pattern ROW = Pattern.compile("\\| `(hive\\.[^`]+)` \\| `([^`]+)` \\|.*");

  @Test
  void listsEverySettingAndNoOther() throws Exception {
    Set<String> keys = new TreeSet<>();
    for (Field constant : Settings.class.getFields()) {
      keys.add((String) constant.get(null));
    }
    Arrays.stream(Weight.values()).forEach(weight -> keys.add(weight.key()));
    assertThat(documented().keySet()).isEqualTo(keys);
  }

  @Test
  void givesTheDefaults() throws IOException {
    Map<String, String> page = documented();
    HiveConf conf = new HiveConf();
    Settings defaults = new Settings(conf, Collections.emptyMap());
    assertThat(page.get(Settings.ENABLED)).isEqualTo(conf.get(Settings.ENABLED));
    assertThat(page.get(Settings.MODE)).isEqualTo(defaults.mode().name().toLowerCase(Locale.ROOT));
    assertThat(page.get(Settings.CELLS)).isEqualTo("" + defaults.cells());
    assertThat(page.get(Settings.MEMORY)).isEqualTo("" + defaults.memory());
    for (String flag :
        Arrays.asList(
            Settings.INPUT,
            Settings.TRANSIT,
            Settings.JOB_FLOW,
            Settings.MULTIWAY,
            Settings.STRICT)) {
      assertThat(page).containsEntry(flag, "" + defaults.isOn(flag));
    }
    for (Weight weight : Weight.values()) {
      assertThat(Double.parseDouble(page.get(weight.key())))
          .as(weight.key())
          .isEqualTo(weight.defaultValue());
    }
  }

  private static Map<String, String> documented() throws IOException {
    Map<String, String> defaults = new TreeMap<>();
    for (String line : Files.readAllLines(Paths.get("../docs/settings.md"))) {
      Matcher row = ROW.matcher(line);
      if (row.matches()) {
        defaults.put(row.group(1), row.group(2));
      }
    }
    return defaults;
  }
}
