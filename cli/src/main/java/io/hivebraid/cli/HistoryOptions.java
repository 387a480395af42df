package io.hivebraid.cli;

import io.hivebraid.cli.advise.HistoryAdvice;
import io.hivebraid.cli.advise.QueryAdvice;
import io.hivebraid.cli.history.History;
import io.hivebraid.cli.history.LogFiles;
import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import io.hivebraid.cli.script.ScriptException;
import io.hivebraid.cli.text.Figures;
import io.hivebraid.cli.walk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options with which advise reads a server's log. */
final class HistoryOptions {
  @Option(
      names = "--history",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Rank what really ran, from HiveServer2's log files or their folders.")
  private List<Path> paths;

  @Option(
      names = "--database",
      paramLabel = "NAME",
      description = "With --history: the database of sessions for which the log shows no USE.")
  private String database;

  @Option(
      names = "--top",
      defaultValue = "100",
      converter = CountConverter.class,
      paramLabel = "N",
      description = "With --history: compile the N queries that took longest in all. Default: 100.")
  private int top;

  @Option(
      names = "--save",
      paramLabel = "FOLDER",
      description = "With --history: write each query to RANK.sql in a new folder, for check.")
  private Path folder;

  @Spec private CommandSpec command;

  boolean isGiven() {
    for (String option : List.of("--database", "--top", "--save")) {
      if (paths == null && command.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new ParameterException(command.commandLine(), option + " needs --history");
      }
    }
    return paths != null;
  }

  /** Reads the logs, and only then starts or reaches Hive. */
  HistoryAdvice advise(Study study) throws IOException, SQLException {
    if (folder != null
        && Files.exists(folder)
        && !(Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder))) {
      throw new ParameterException(
          command.commandLine(), "--save needs a new or empty folder, not " + folder);
    }
    History history = new History(database);
    new LogFiles(paths, study.charset(), study.problems).read(history::add, Progress::report);
    if (history.groups().isEmpty()) {
      throw new ScriptException(
          StringUtils.join(paths, ", "),
          "no query has finished in this log. It must be HiveServer2's own, at level INFO, with lines \"Compiling command\" and \"Completed executing command\"");
    }
    try (Target target = study.open(List.of())) {
      Session session = target.freshSession();
      study.chooseMode(session);
      return HistoryAdvice.of(session, history, top, Progress::report);
    }
  }

  /** Writes the scripts, if they are wanted. */
  void save(HistoryAdvice advice) throws IOException {
    if (folder == null) {
      return;
    }
    Files.createDirectories(folder);
    int rank = 0;
    for (QueryAdvice query : advice.queries()) {
      String sql = query.group().statement().sql();
      Files.writeString(
          folder.resolve(++rank + ".sql"),
          (query.database() == null ? "" : "USE " + Sql.name(query.database()) + ";\n")
              + (sql.contains("${") ? "SET hive.variable.substitute=false;\n" : "")
              + sql
              + ";\n",
          StandardOpenOption.CREATE_NEW);
    }
    Progress.report("Wrote " + Figures.count(rank, "script") + " to " + folder);
  }
}
