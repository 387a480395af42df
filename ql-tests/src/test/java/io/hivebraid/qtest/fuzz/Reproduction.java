package io.hivebraid.qtest.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a finding as a q-file, with only the tables and columns that its query reads. */
final class Reproduction {
  private Reproduction() {}

  static String script(String title, RandomSchema schema, Judgement finding) {
    Query query = finding.query();
    List<String> lines = new ArrayList<>(List.of("-- " + title));
    finding.details().forEach(detail -> lines.add("-- " + detail));
    for (RandomTable table : schema.tables()) {
      if (query.mentions(table.name())) {
        table.script(query::mentions).forEach(statement -> lines.add(statement + ";"));
      }
    }
    query.targets().forEach(target -> target.setUp().forEach(sql -> lines.add(sql + ";")));
    if (query.mentions(Checksum.NAME)) {
      lines.add(Checksum.CREATE + ";");
    }
    lines.add("");
    Map<String, String> settings = query.with(finding.layout().settings()).settings();
    settings.forEach((key, value) -> lines.add("SET " + key + "=" + value + ";"));
    lines.add("");
    lines.add(query.sql() + ";");
    query.targets().forEach(target -> lines.add(target.read() + ";"));
    return String.join("\n", lines) + "\n";
  }
}
