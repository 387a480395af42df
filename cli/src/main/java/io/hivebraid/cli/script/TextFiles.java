package io.hivebraid.cli.script;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;

/** Reads the files that users type. */
final class TextFiles {
  private TextFiles() {}

  /** Without a byte-order mark. */
  static String read(Path file, Charset charset) {
    String name = file.toString();
    try {
      return StringUtils.removeStart(Files.readString(file, charset), "\uFEFF");
    } catch (NoSuchFileException e) {
      throw new ScriptException(name, "no such file");
    } catch (CharacterCodingException e) {
      throw new ScriptException(name, "not " + charset + " text; name its charset with --encoding");
    } catch (IOException e) {
      throw new ScriptException(name, "cannot be read: " + e);
    }
  }
}
