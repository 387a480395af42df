package io.hivebraid.qtest.fuzz;

import io.hivebraid.qtest.fuzz.Judgement.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs a range of generated queries to its end, logging each and saving those that stand out. */
final class Campaign {
  private final Options options;
  private final Consumer<String> console;
  private final Summary summary = new Summary();
  private final Path log;

  Campaign(Options options, Consumer<String> console) {
    this.options = options;
    this.console = console;
    log = Options.OUTPUT.resolve(options.name() + "_from" + options.from() + ".log");
  }

  Summary run() throws IOException, SQLException {
    Files.createDirectories(Options.OUTPUT);
    Files.writeString(log, "");
    Generator generator = new Generator(options.seed(), options.engine());
    try (FuzzSession session = new FuzzSession(options.engine(), "fuzz" + options.seed())) {
      for (int index = options.from(); index < options.from() + options.queries(); index++) {
        Generator.Case drawn = generator.draw(index);
        List<Spread> layouts = generator.layouts(index);
        session.load(drawn.schema(), drawn.query());
        check(new Referee(session), drawn, options.allReducers() ? layouts : layouts.subList(0, 1));
      }
    }
    print(summary.toString());
    return summary;
  }

  private void check(Referee referee, Generator.Case drawn, List<Spread> layouts)
      throws IOException, SQLException {
    long start = System.nanoTime();
    Judgement finding = referee.compare(drawn.query(), layouts);
    summary.add(drawn, finding);
    print(
        "#%d %s, %s, %d rows, %s, %.1f s"
            .formatted(
                drawn.index(),
                finding.verdict(),
                finding.braid().isRewritten() ? "rewritten" : "not rewritten",
                finding.stock().rows().size(),
                finding.layout(),
                (System.nanoTime() - start) / 1e9));
    append("    " + drawn.shapes() + " " + finding.braid().report());
    if (finding.verdict().isFailure()) {
      finding = referee.shrink(finding, drawn.parts());
    }
    if (finding.verdict() != Verdict.SAME) {
      save(drawn, finding);
    }
  }

  private void save(Generator.Case drawn, Judgement finding) throws IOException {
    String title =
        "%s, with -Dengine=%s -Dfuzz.seed=%d -Dfuzz.from=%d -Dfuzz.queries=1"
            .formatted(finding.verdict(), options.engine(), options.seed(), drawn.index());
    String script = Reproduction.script(title, drawn.schema(), finding);
    Path file = Options.OUTPUT.resolve(options.name() + "_" + drawn.index() + ".q");
    Files.writeString(file, script);
    if (finding.braid().failed()) {
      Files.writeString(
          file.resolveSibling(file.getFileName() + ".trace"),
          ExceptionUtils.getStackTrace(finding.braid().error()));
    }
    String shown = finding.verdict().isFailure() ? script : String.join("\n", finding.details());
    print((file + "\n" + shown).indent(4).stripTrailing());
  }

  private void print(String text) throws IOException {
    append(text);
    console.accept(text);
  }

  private void append(String text) throws IOException {
    Files.writeString(log, text + "\n", StandardOpenOption.APPEND);
  }
}
