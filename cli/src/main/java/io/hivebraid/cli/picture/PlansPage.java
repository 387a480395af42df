package io.hivebraid.cli.picture;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.section;
import static j2html.TagCreator.summary;

import io.hivebraid.cli.plan.Compiled;
import j2html.tags.DomContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A page with each query's plan before and after. */
public final class PlansPage {
  private final List<DomContent> sections = new ArrayList<>();

  /** Adds a query under a heading. */
  public void add(String heading, Compiled query) {
    sections.add(
        section(h2(heading), details(summary("Query"), pre(query.sql())), Plans.of(query)));
  }

  /** Whether no query has been added. */
  public boolean isEmpty() {
    return sections.isEmpty();
  }

  /** The whole page. */
  public String render() throws IOException {
    return Html.page("Plans before and after Braid", Plans.legend(), div().with(sections));
  }
}
