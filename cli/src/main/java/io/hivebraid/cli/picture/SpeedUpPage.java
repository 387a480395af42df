package io.hivebraid.cli.picture;

import static j2html.TagCreator.p;
import static j2html.TagCreator.tag;

import io.hivebraid.cli.text.Figures;
import j2html.tags.DomContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** A chart of the benchmark: a dot for each query, on a logarithmic axis of speed-ups. */
public final class SpeedUpPage {
  private static final int LEFT = 190;
  private static final int RIGHT = 820;
  private static final int ROW = 30;
  private static final int GAP = 16;

  /**
   * How many times faster than stock Hive each query of a suite ran.
   *
   * @param spark empty if it took no part
   */
  public record Suite(String name, double[] braid, double[] spark) {}

  /** The powers of two at the ends of the axis. */
  private final int least;

  private final int most;
  private final List<DomContent> marks = new ArrayList<>();
  private int top;

  /** Lays out the chart. */
  public SpeedUpPage(List<Suite> suites) {
    var range =
        suites.stream()
            .flatMapToDouble(
                suite ->
                    DoubleStream.concat(DoubleStream.of(suite.braid), DoubleStream.of(suite.spark)))
            .summaryStatistics();
    least = Math.getExponent(Math.min(1, range.getMin()));
    most = Math.getExponent(Math.max(1, range.getMax())) + 1;
    for (Suite suite : suites) {
      addRow(suite.name + ", Braid", "braid", suite.braid);
      addRow(suite.name + ", Spark", "spark", suite.spark);
      top += GAP;
    }
  }

  private void addRow(String label, String style, double[] ratios) {
    if (ratios.length == 0) {
      return;
    }
    int middle = top + ROW / 2;
    marks.add(text(label, LEFT - GAP, middle, "end"));
    for (double ratio : ratios) {
      marks.add(
          tag("circle").withClass(style).attr("cx", x(ratio)).attr("cy", middle).attr("r", 5));
    }
    double mean = StatUtils.geometricMean(ratios);
    marks.add(line("mean", mean, top + 3, top + ROW - 3));
    marks.add(text(Figures.ratio(mean), RIGHT + GAP, middle, "start"));
    top += ROW;
  }

  /** The whole page. */
  public String render() throws IOException {
    List<DomContent> axis = new ArrayList<>();
    for (int power = least; power <= most; power++) {
      double ratio = Math.scalb(1.0, power);
      axis.add(line(power == 0 ? "stock" : "tick", ratio, 0, top));
      String label = power == 0 ? "stock" : power < 0 ? "1/" + (1L << -power) : (1L << power) + "x";
      axis.add(text(label, x(ratio), top + GAP, "middle"));
    }
    return Html.page(
        "How many times faster than stock Hive",
        p("Each dot is a query, and each bar the geometric mean of its suite."),
        tag("svg")
            .withClass("speed-ups")
            .attr("width", RIGHT + 5 * GAP)
            .attr("height", top + 2 * GAP)
            .with(axis)
            .with(marks));
  }

  private long x(double ratio) {
    double power = Math.log(ratio) / Math.log(2);
    return Math.round(LEFT + (RIGHT - LEFT) * (power - least) / (most - least));
  }

  private DomContent line(String style, double ratio, int from, int to) {
    return tag("path").withClass(style).attr("d", "M" + x(ratio) + " " + from + "V" + to);
  }

  private static DomContent text(String words, long x, int y, String anchor) {
    return tag("text").attr("x", x).attr("y", y).attr("text-anchor", anchor).withText(words);
  }
}
