package io.hivebraid.cli;

import io.hivebraid.cli.script.Script;
import io.hivebraid.cli.script.VariableFiles;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of the commands that read a user's scripts. */
final class ScriptOptions {
  @Mixin DataOptions data;

  @Option(
      names = "--init",
      paramLabel = "FILE",
      description = "Run this script first, to create tables or set up the session.")
  private Path init;

  @Option(
      names = "--hivevar",
      paramLabel = "NAME=VALUE",
      description = "Give $${hivevar:NAME} a value. May be repeated.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--vars",
      paramLabel = "FILE",
      description =
          "Take variables from this properties file. NAME.properties beside NAME.sql overrides it,"
              + " and --hivevar overrides both.")
  private Path variableFile;

  @Option(
      names = "--encoding",
      paramLabel = "CHARSET",
      converter = CharsetConverter.class,
      description = "The charset of scripts, variables and logs, such as GBK. Default: UTF-8.")
  Charset charset = StandardCharsets.UTF_8;

  @Mixin EngineOptions engine;

  private static final class CharsetConverter implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("'" + name + "' is no charset that Java knows");
      }
    }
  }

  Script init() {
    return init == null ? Script.parse("", "") : Script.read(init, charset);
  }

  /** The variables of all scripts. */
  Map<String, String> variables() {
    return variableFile == null ? variables : overridden(variableFile);
  }

  /** Those that one script has in a file of its own. */
  Map<String, String> variablesOf(Script script) {
    Path file = Path.of(script.name());
    return Files.isRegularFile(file) && Files.isRegularFile(VariableFiles.beside(file))
        ? overridden(VariableFiles.beside(file))
        : Map.of();
  }

  private Map<String, String> overridden(Path file) {
    Map<String, String> all = new LinkedHashMap<>(variables);
    VariableFiles.read(file, charset).forEach(all::putIfAbsent);
    return all;
  }
}
