package io.hivebraid.cli.picture;

import static j2html.TagCreator.a;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import io.hivebraid.cli.advise.HistoryAdvice;
import io.hivebraid.cli.advise.QueryAdvice;
import io.hivebraid.cli.text.Figures;
import j2html.tags.DomContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A page on a server's log: what Braid would touch and save, why not more, and every plan. */
public final class HistoryPage {
  private static final int BARS = 12;
  private static final int REASONS = 8;
  private static final int REMEDIES = 3;

  private HistoryPage() {}

  /** The whole page. */
  public static String render(HistoryAdvice advice) throws IOException {
    List<QueryAdvice> queries = advice.queries();
    return Html.page(
        "What Braid would save",
        p(String.join(" ", advice.summary())),
        shares(advice),
        savings(queries),
        reasons(advice.reasons()),
        h2("Each query"),
        Plans.legend(),
        div().with(IntStream.range(0, queries.size()).mapToObj(i -> query(i + 1, queries.get(i)))));
  }

  private static DomContent shares(HistoryAdvice advice) {
    double all = advice.history().seconds();
    Map<String, Double> parts = new LinkedHashMap<>();
    parts.put("Braid would rewrite", advice.touchedSeconds());
    parts.put("Braid would leave", advice.untouchedSeconds());
    parts.put(
        "Other statements, or not compiled",
        Math.max(0, all - advice.touchedSeconds() - advice.untouchedSeconds()));
    List<DomContent> bars = new ArrayList<>();
    List<DomContent> labels = new ArrayList<>();
    parts.forEach(
        (name, seconds) -> {
          String colour = "part" + bars.size();
          bars.add(bar(colour, seconds, all));
          labels.add(
              span(
                  span().withClasses("swatch", colour),
                  text(name + ": "),
                  strong(Figures.percent(seconds, all)),
                  text(", " + Figures.duration(seconds))));
        });
    return section(
            h2("Share of the time"),
            div().withClass("track").with(bars),
            p().withClass("key").with(labels))
        .withId("shares");
  }

  private static DomContent savings(List<QueryAdvice> queries) {
    List<QueryAdvice> top =
        queries.stream().filter(query -> query.saving() > 0).limit(BARS).toList();
    double longest = top.stream().mapToDouble(QueryAdvice::seconds).max().orElse(0);
    List<DomContent> rows = new ArrayList<>();
    for (QueryAdvice query : top) {
      int rank = rows.size() + 1;
      rows.add(
          div(
                  a(rank + ". " + query.label()).withHref("#query" + rank),
                  div(
                          bar("part0", query.saving(), longest),
                          bar("part1", query.seconds() - query.saving(), longest))
                      .withClass("track"),
                  span(
                      strong(Figures.duration(query.saving())),
                      text(" of " + Figures.duration(query.seconds()))))
              .withClass("saving"));
    }
    return section(
            h2("Largest savings"),
            p(rows.isEmpty()
                    ? "Braid expects to save nothing on these queries."
                    : "A bar is a query's measured time, and its blue part the estimated saving.")
                .withClass("legend"))
        .with(rows)
        .withId("savings");
  }

  private static DomContent bar(String colour, double part, double whole) {
    return div()
        .withClass(colour)
        .withStyle("width: " + Figures.decimal(whole == 0 ? 0 : 100 * part / whole, 2) + "%");
  }

  private static DomContent reasons(List<HistoryAdvice.Reason> reasons) {
    return iff(
        !reasons.isEmpty(),
        section(
                h2("Commonest reasons for leaving a step as it is"),
                table(
                    thead(tr(th("Reason"), th("Queries"), th("Their time"), th("Remedy"))),
                    tbody().with(reasons.stream().limit(REASONS).map(HistoryPage::reason))))
            .withId("reasons"));
  }

  private static DomContent reason(HistoryAdvice.Reason reason) {
    return tr(
        td(StringUtils.capitalize(reason.text())),
        td(String.valueOf(reason.queries())),
        td(Figures.duration(reason.seconds())),
        reason.remedies().isEmpty()
            ? td("No setting changes this. Other steps are still rewritten.").withClass("detail")
            : td().with(reason.remedies().stream().limit(REMEDIES).map(each -> div(code(each)))));
  }

  private static DomContent query(int rank, QueryAdvice query) {
    String facts =
        Figures.count(query.runs(), "run")
            + (query.database() == null ? "" : " in " + query.database())
            + " took "
            + Figures.duration(query.seconds())
            + (query.isRewritten()
                ? ", and Braid would save about "
                    + Figures.percent(query.shareSaved(), 1)
                    + " of a run on Hive's plan."
                : ".")
            + (query.measured().isEmpty()
                ? ""
                : " Measured for a run with Braid: " + query.measured() + ".");
    // The link's target is inside, so that following it opens the details.
    return details(
            summary(
                strong(rank + ". " + query.label()),
                span(" " + query.change()).withClass("detail")),
            p(facts).withId("query" + rank),
            pre(query.sql()),
            iff(query.problem() != null, p("Not compiled: " + query.problem()).withClass("reason")))
        .with(query.plans().stream().map(Plans::of))
        .withClass("query")
        .withCondOpen(rank == 1);
  }
}
