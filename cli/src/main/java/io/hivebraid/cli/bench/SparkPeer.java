package io.hivebraid.cli.bench;

import io.hivebraid.cli.hive.Session;
import io.hivebraid.cli.hive.Sql;
import io.hivebraid.cli.script.ScriptStatement;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spark SQL on one core, in a JVM of its own with this one's options. It reads Hive's files. */
public final class SparkPeer implements AutoCloseable {
  private static final Pattern TARGET =
      Pattern.compile(
          "(?i)\\b(?:INSERT\\s+(?:OVERWRITE|INTO)(?:\\s+TABLE)?|CREATE\\s+TABLE)\\s+(\\w+)");
  private static final Pattern VIEW = Pattern.compile("(?i)^CREATE\\s+(OR\\s+REPLACE\\s+)?VIEW\\b");
  private static final Duration SETUP_LIMIT = Duration.ofMinutes(5);

  private final Path directory;
  private Process process;
  private PrintWriter statements;
  private BufferedReader answers;

  /** Has Maven fetch Spark. Its files and its log go in {@code directory}. */
  public SparkPeer(Path directory) throws IOException, InterruptedException {
    this.directory = Files.createDirectories(directory);
    for (String name : List.of("pom.xml", "Peer.java")) {
      try (InputStream file = SparkPeer.class.getResourceAsStream("spark/" + name)) {
        Files.copy(file, directory.resolve(name));
      }
    }
    ProcessBuilder maven =
        command(
            List.of(
                "mvn", "-B", "-q", "dependency:build-classpath", "-Dmdep.outputFile=classpath"));
    Process fetching = maven.redirectErrorStream(true).start();
    String output = new String(fetching.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (fetching.waitFor() != 0) {
      throw new IOException("Maven could not fetch Spark:\n" + output);
    }
  }

  private ProcessBuilder command(List<String> words) {
    return new ProcessBuilder(words).directory(directory.toFile());
  }

  private void start() throws IOException {
    List<String> java =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.matches("--add-opens.*|-Xm.*|-XX:[+-].*"))
        .forEach(java::add);
    // Spark's own launcher opens these too.
    Stream.of("java.lang.invoke", "sun.nio.ch", "sun.nio.cs", "sun.util.calendar")
        .forEach(name -> java.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    java.addAll(List.of("-cp", Files.readString(directory.resolve("classpath")), "Peer.java"));
    process = command(java).redirectError(directory.resolve("spark.log").toFile()).start();
    statements = new PrintWriter(process.outputWriter(), true);
    answers = process.inputReader();
  }

  /** Shows Spark the session's tables and the workload's views, and makes its targets anew. */
  void prepare(Session hive, Workload workload) throws SQLException {
    List<String> targets =
        TARGET.matcher(workload.timed().sql()).results().map(name -> name.group(1)).toList();
    List<String> tables = new ArrayList<>(hive.execute("SHOW TABLES").lines());
    tables.removeAll(hive.execute("SHOW VIEWS").lines());
    tables.removeAll(targets);
    tables.removeIf(
        table ->
            Stream.concat(Stream.of(workload.timed()), workload.before().statements().stream())
                .noneMatch(statement -> statement.sql().toLowerCase(Locale.ROOT).contains(table)));
    for (String table : tables) {
      String description = hive.execute("DESCRIBE FORMATTED " + Sql.name(table)).text();
      String location =
          description.replaceFirst("(?s).*?\\nLocation:\\s+([^\\t\\n]+).*", "$1").strip();
      String format = description.contains("ParquetInputFormat") ? "parquet" : "orc";
      run(
          "CREATE OR REPLACE TEMPORARY VIEW %s AS SELECT * FROM %s"
              .formatted(Sql.name(table), Sql.name(format, location)),
          SETUP_LIMIT);
    }
    for (String target : targets) {
      run("DROP TABLE IF EXISTS " + target, SETUP_LIMIT);
    }
    for (ScriptStatement statement : workload.before().statements()) {
      String sql = statement.sql().strip();
      if (VIEW.matcher(sql).find()) {
        run(VIEW.matcher(sql).replaceFirst("CREATE OR REPLACE TEMPORARY VIEW"), SETUP_LIMIT);
      } else if (targets.stream()
          .anyMatch(
              target -> sql.matches("(?is)CREATE TABLE (IF NOT EXISTS )?" + target + "\\b.*"))) {
        run(sql, SETUP_LIMIT);
      }
    }
  }

  /** Runs a statement, and returns the number of its rows. */
  int run(String sql, Duration limit) throws SQLException {
    String answer;
    try {
      if (process == null) {
        start();
      }
      // ORC is the default, and the clause would ask for Hive's writer.
      statements.println(
          URLEncoder.encode(sql.replaceAll("(?i)STORED AS ORC", ""), StandardCharsets.UTF_8));
      answer =
          CompletableFuture.supplyAsync(() -> answers.lines().findFirst().orElse("Spark has ended"))
              .get(limit.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      close();
      throw new SQLTimeoutException(e);
    } catch (IOException | ExecutionException | InterruptedException e) {
      throw new SQLException("Spark could not be run: " + e, e);
    }
    if (!answer.matches("\\d+")) {
      throw new SQLException(answer);
    }
    return Integer.parseInt(answer);
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroy();
      process.onExit().join();
      process = null;
    }
  }
}
