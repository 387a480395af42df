package io.hivebraid.cli.picture;

import static j2html.TagCreator.body;
import static j2html.TagCreator.document;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;

import j2html.tags.DomContent;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** The frame of a page that needs no other file. */
final class Html {
  private Html() {}

  static String page(String heading, DomContent... content) throws IOException {
    String css = IOUtils.toString(Html.class.getResource("page.css"), StandardCharsets.UTF_8);
    return document(
        html(
                head(
                    meta().withCharset("utf-8"),
                    meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                    title(heading),
                    style(css)),
                body(h1(heading)).with(content))
            .withLang("en"));
  }
}
