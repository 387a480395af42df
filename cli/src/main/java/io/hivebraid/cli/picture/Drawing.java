package io.hivebraid.cli.picture;

import static j2html.TagCreator.each;
import static j2html.TagCreator.tag;

import io.hivebraid.cli.plan.ParsedOutline;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.text.WordUtils;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.options.CoreOptions;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** One outline as an SVG, laid out in layers by the Eclipse Layout Kernel. */
final class Drawing {
  /** Of the page's 12-pixel monospaced font. */
  private static final double CHARACTER_WIDTH = 7.3;

  private static final int LINE_HEIGHT = 16;
  private static final int LINE_CHARACTERS = 34;
  private static final int PADDING = 9;
  private static final double WIDEST_ARROW = 22;
  private static final int COLOURS = 6;

  private final ElkNode graph = ElkGraphUtil.createGraph();
  private final Map<ParsedOutline.Box, ElkNode> boxes = new LinkedHashMap<>();
  private final Map<ElkEdge, ParsedOutline.Arrow> arrows = new LinkedHashMap<>();
  private final long mostBytes;

  /** Draws an arrow of {@code mostBytes} at full width, so that two drawings share a scale. */
  Drawing(ParsedOutline outline, long mostBytes) {
    this.mostBytes = Math.max(1, mostBytes);
    graph.setProperty(CoreOptions.DIRECTION, Direction.DOWN);
    graph.setProperty(CoreOptions.SPACING_EDGE_EDGE, WIDEST_ARROW);
    graph.setProperty(CoreOptions.SPACING_EDGE_NODE, WIDEST_ARROW);
    graph.setProperty(CoreOptions.SPACING_EDGE_LABEL, 5.0);
    graph.setProperty(LayeredOptions.SPACING_EDGE_NODE_BETWEEN_LAYERS, WIDEST_ARROW);
    outline.boxes().forEach(this::add);
    List<ElkNode> nodes = List.copyOf(boxes.values());
    for (ParsedOutline.Arrow arrow : outline.arrows()) {
      ElkEdge edge =
          ElkGraphUtil.createSimpleEdge(nodes.get(arrow.from() - 1), nodes.get(arrow.to() - 1));
      edge.setProperty(CoreOptions.EDGE_THICKNESS, width(arrow));
      ElkGraphUtil.createLabel(arrow.label(), edge)
          .setDimensions(arrow.label().length() * CHARACTER_WIDTH, LINE_HEIGHT);
      arrows.put(edge, arrow);
    }
    new RecursiveGraphLayoutEngine().layout(graph, new NullElkProgressMonitor());
  }

  DomContent svg(String title) {
    return tag("svg")
        .attr("role", "img")
        .attr("aria-label", title)
        .attr("width", Math.ceil(graph.getWidth()))
        .attr("viewBox", "0 0 " + Math.ceil(graph.getWidth()) + " " + Math.ceil(graph.getHeight()))
        .with(each(arrows.keySet(), this::arrow), each(boxes.keySet(), this::box));
  }

  private void add(ParsedOutline.Box box) {
    List<String> lines = lines(box);
    GridPicture grid = new GridPicture(box.grid());
    double text = lines.stream().mapToInt(String::length).max().orElseThrow() * CHARACTER_WIDTH;
    ElkNode node = ElkGraphUtil.createNode(graph);
    node.setDimensions(
        Math.max(text, grid.width()) + 2 * PADDING,
        lines.size() * LINE_HEIGHT + grid.height() + 2 * PADDING);
    boxes.put(box, node);
  }

  private static List<String> lines(ParsedOutline.Box box) {
    List<String> lines = new ArrayList<>(List.of(box.name()));
    box.steps()
        .forEach(
            step ->
                lines.addAll(
                    WordUtils.wrap(step, LINE_CHARACTERS, "\n\u00a0\u00a0", true)
                        .lines()
                        .toList()));
    if (!box.grid().isEmpty()) {
      lines.add(new GridPicture(box.grid()).caption());
    }
    return lines;
  }

  private DomContent box(ParsedOutline.Box box) {
    ElkNode node = boxes.get(box);
    List<String> lines = lines(box);
    return tag("g")
        .withClass(box.group() == 0 ? "box" : "box group" + (box.group() - 1) % COLOURS)
        .attr("transform", "translate(" + node.getX() + " " + node.getY() + ")")
        .with(
            tag("rect")
                .attr("width", node.getWidth())
                .attr("height", node.getHeight())
                .attr("rx", 6))
        .with(
            IntStream.range(0, lines.size())
                .mapToObj(i -> line(lines.get(i), PADDING, PADDING + i * LINE_HEIGHT)))
        .with(new GridPicture(box.grid()).cells(PADDING, PADDING + lines.size() * LINE_HEIGHT));
  }

  private DomContent arrow(ElkEdge edge) {
    ElkEdgeSection route = edge.getSections().get(0);
    StringBuilder points = new StringBuilder(route.getStartX() + "," + route.getStartY());
    route.getBendPoints().forEach(bend -> points.append(" " + bend.getX() + "," + bend.getY()));
    points.append(" " + route.getEndX() + "," + route.getEndY());
    ElkLabel label = edge.getLabels().get(0);
    ParsedOutline.Arrow arrow = arrows.get(edge);
    return tag("g")
        .withClasses("arrow", arrow.isShuffle() ? arrow.kind() : "side")
        .with(
            tag("polyline").attr("points", points).attr("stroke-width", width(arrow)),
            line(label.getText(), label.getX(), label.getY()));
  }

  private double width(ParsedOutline.Arrow arrow) {
    return Math.max(1, WIDEST_ARROW * arrow.bytes() / mostBytes);
  }

  private static DomContent line(String text, double left, double top) {
    return tag("text").attr("x", left).attr("y", top + LINE_HEIGHT * 0.75).withText(text);
  }
}
