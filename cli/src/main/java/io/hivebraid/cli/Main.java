package io.hivebraid.cli;

import io.hivebraid.cli.hive.HiveErrors;
import io.hivebraid.cli.script.ScriptException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The {@code braid} command. */
@Command(
    name = "braid",
    description = "Try Braid, an optimizer plugin that merges the shuffles of Hive queries.",
    subcommands = {
      DemoCommand.class,
      AdviseCommand.class,
      ExplainCommand.class,
      CheckCommand.class,
      RunCommand.class,
      BenchCommand.class
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    exitCodeOnExecutionException = Main.TROUBLE,
    footer = {
      "%nExamples:",
      "  braid demo",
      "  braid advise --history /var/log/hive --url jdbc:hive2://localhost:10000 --html page.html",
      "  braid check report.sql --tpch 0.1",
      "%nExit status: 0 if all is well, 1 if rows differ, 2 on any error."
    })
public final class Main implements IVersionProvider {
  /** The exit statuses are those of diff. */
  static final int ROWS_DIFFER = 1;

  static final int TROUBLE = 2;

  /** Runs one command. */
  public static void main(String[] args) {
    int status = TROUBLE;
    try {
      status = commandLine().execute(args);
    } catch (Error e) {
      e.printStackTrace();
    } finally {
      // Hive leaves threads that would keep the JVM alive.
      System.exit(status);
    }
  }

  /** A difference outranks an error, as the worse news. */
  static int status(boolean rowsDiffer, boolean failed) {
    if (rowsDiffer) {
      return ROWS_DIFFER;
    }
    return failed ? TROUBLE : CommandLine.ExitCode.OK;
  }

  /** Every error is printed here, so that no password in a JDBC URL ever is. */
  static void complain(String problem) {
    System.err.println("braid: " + problem.replaceAll("(?i)(password|token|jwt)=[^;]*", "$1=***"));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(
            (error, args) -> {
              complain(error.getMessage());
              System.err.println(
                  "Try '" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
              return TROUBLE;
            })
        .setExecutionExceptionHandler(
            (error, command, parsed) -> {
              complain(describe(error));
              return TROUBLE;
            });
  }

  /** Anything but a fault of the input or the surroundings is a bug, and keeps its stack trace. */
  private static String describe(Exception error) throws Exception {
    if (error instanceof ScriptException || error instanceof CancellationException) {
      return error.getMessage();
    }
    if (error instanceof SQLException sql) {
      return HiveErrors.summary(sql);
    }
    if (error instanceof IOException || error instanceof UncheckedIOException) {
      return error.getMessage() + " (" + error.getClass().getSimpleName() + ")";
    }
    throw error;
  }

  @Override
  public String[] getVersion() {
    return new String[] {"braid " + Installation.version()};
  }
}
