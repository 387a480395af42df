package io.hivebraid.cli.script;

import io.hivebraid.cli.hive.HiveErrors;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/**
 * A HiveQL script, split into statements.
 *
 * @param name what error messages call it
 * @param statements its statements, in order
 */
public record Script(String name, List<ScriptStatement> statements) {
  private static final Pattern HIVE_POSITION = Pattern.compile("(?:Line|line) (\\d+):-?\\d+:? ");

  /** Reads a UTF-8 file. */
  public static Script read(Path file) {
    return read(file, StandardCharsets.UTF_8);
  }

  /** Reads a file, whose path is then the script's name. */
  public static Script read(Path file, Charset charset) {
    return parse(file.toString(), TextFiles.read(file, charset));
  }

  /** Reads a script that ships with the program. */
  public static Script read(URL resource) throws IOException {
    return parse(
        FilenameUtils.getName(resource.getPath()),
        IOUtils.toString(resource, StandardCharsets.UTF_8));
  }

  /** Splits {@code text} at the semicolons that are outside quotes and comments. */
  public static Script parse(String name, String text) {
    return new Script(name, new ScriptSplitter(name, text).split());
  }

  /** Hive's error, at the line of the script that Hive means. */
  public ScriptException errorAt(ScriptStatement statement, SQLException error) {
    String message = HiveErrors.summary(error);
    int line = statement.line();
    Matcher position = HIVE_POSITION.matcher(message);
    if (position.find()) {
      line += Math.max(0, Integer.parseInt(position.group(1)) - 1);
      message = position.replaceFirst("");
    }
    return new ScriptException(name, line, message);
  }

  /** An error that points at {@code statement}. */
  public ScriptException errorAt(ScriptStatement statement, String problem) {
    return new ScriptException(name, statement.line(), problem);
  }
}
