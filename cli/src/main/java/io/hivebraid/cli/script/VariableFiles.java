package io.hivebraid.cli.script;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;

/** Properties files that give scripts their variables. */
public final class VariableFiles {
  private static final Set<String> NAMESPACES = Set.of("hivevar", "hiveconf");

  private VariableFiles() {}

  /** Where a script's own variables are, if it has any: load.properties for load.sql. */
  public static Path beside(Path script) {
    return script.resolveSibling(FilenameUtils.getBaseName(script.toString()) + ".properties");
  }

  /** Each name with its value. */
  public static Map<String, String> read(Path file, Charset charset) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(TextFiles.read(file, charset)));
    } catch (IOException | IllegalArgumentException e) {
      throw new ScriptException(file.toString(), "not a properties file: " + e.getMessage());
    }
    Map<String, String> variables = new TreeMap<>();
    for (String name : properties.stringPropertyNames()) {
      // A properties file ends a name at a colon or a space, so these would be misread.
      if (NAMESPACES.contains(name) || name.equalsIgnoreCase("set") || name.equals("export")) {
        throw new ScriptException(
            file.toString(), "write each variable as NAME=VALUE, without \"" + name + "\"");
      }
      String value = properties.getProperty(name).strip();
      // A shell would drop these quotes, and a properties file keeps them.
      if (value.matches("\"[^\"]*\"")) {
        throw new ScriptException(
            file.toString(),
            name + "=" + value + ": leave the quotes out, or use single ones if they belong to it");
      }
      variables.put(name, value);
    }
    return variables;
  }
}
