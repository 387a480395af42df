package io.hivebraid.cli.picture;

import static j2html.TagCreator.br;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import io.hivebraid.cli.plan.Compiled;
import io.hivebraid.cli.plan.ParsedOutline;
import io.hivebraid.cli.plan.ParsedReport;
import io.hivebraid.cli.text.Figures;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One query's plan before and after, and what Braid found in it, as a part of a page. */
final class Plans {
  private Plans() {}

  static DomContent legend() {
    return p("Rows flow downwards. A shuffle is as wide as its estimated bytes, and Braid's are blue. A dashed line is a broadcast or a run-time filter. Boxes of one colour become one box.")
        .withClass("legend");
  }

  static DomContent of(Compiled query) {
    ParsedReport report = query.report();
    return div(
        report.standsAside() == null
            ? plans(query)
            : p("Braid stands aside: " + report.standsAside()),
        list("Applied", report.applied().stream().map(Plans::finding).toList()),
        list("Declined", report.declined().stream().map(Plans::finding).toList()),
        list("Assumed", report.assumptions().stream().map(assumption -> li(assumption)).toList()));
  }

  private static DomContent plans(Compiled query) {
    ParsedOutline before = query.before();
    ParsedOutline after = query.after();
    if (before.boxes().isEmpty()) {
      return p("Hive answers this query without a job, so there is nothing to merge.");
    }
    long mostBytes =
        Stream.concat(before.arrows().stream(), after.arrows().stream())
            .mapToLong(ParsedOutline.Arrow::bytes)
            .max()
            .orElse(0);
    ParsedReport report = query.report();
    return div(
            plan("Hive's plan", report.before(), new Drawing(before, mostBytes)),
            plan(
                report.rewritten() ? "With Braid" : "With Braid: unchanged",
                report.after(),
                new Drawing(after, mostBytes)))
        .withClass("plans");
  }

  private static DomContent plan(String name, ParsedReport.Totals totals, Drawing drawing) {
    String figures =
        Figures.count(totals.scans(), "scan")
            + ", "
            + Figures.count(totals.shuffles(), "shuffle")
            + (totals.shuffledBytes() == 0
                ? ""
                : ", about " + Figures.bytes(totals.shuffledBytes()) + " shuffled");
    return figure(figcaption(strong(name), br(), text(figures)), drawing.svg(name));
  }

  private static DomContent finding(ParsedReport.Finding finding) {
    return li(
        text(finding.title()),
        iff(finding.reason() != null, div("Why: " + finding.reason()).withClass("reason")),
        iff(
            finding.remedy() != null,
            div(text("To change that: "), code(String.valueOf(finding.remedy())))),
        each(finding.details(), detail -> div(detail).withClass("detail")));
  }

  private static DomContent list(String heading, List<? extends DomContent> items) {
    return iff(
        !items.isEmpty(),
        div(h3(heading), ul().with(items)).withClass(heading.toLowerCase(Locale.ROOT)));
  }
}
