package io.hivebraid.physical;

import io.hivebraid.plan.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * One stream of rows from a Mux to the cells. With several readers it is a transit correlation:
 * each row travels once, with the columns of all readers and a bit for each that wants it.
 */
public final class MuxInput {
  /** A reader's bit has to fit in a long. */
  public static final int MOST_READERS = Long.SIZE - 1;

  private final List<StepInput> readers;
  private final int[][] positions;
  private final int[] routedBy;
  private final MultiwayJoin join;
  private final Spread spread;
  private final PartialAggregate partial;
  private final Window rankedBy;

  /**
   * A stream that is routed by a hash.
   *
   * @param readers they take their rows from one operator, through filters and projections
   * @param positions for each reader, where each of its columns stands among the stream's
   * @param hashed the stream's columns that choose the cell
   */
  public MuxInput(List<StepInput> readers, int[][] positions, int[] hashed) {
    this(readers, positions, hashed, null, null, null, null);
  }

  private MuxInput(
      List<StepInput> readers,
      int[][] positions,
      int[] routedBy,
      MultiwayJoin join,
      Spread spread,
      PartialAggregate partial,
      Window rankedBy) {
    this.rankedBy = rankedBy;
    this.readers = Collections.unmodifiableList(new ArrayList<>(readers));
    this.positions = positions.clone();
    this.routedBy = routedBy.clone();
    this.join = join;
    this.spread = spread;
    this.partial = partial;
  }

  /** The same stream, whose Mux does the work of its one reader's source. */
  public MuxInput with(PartialAggregate source) {
    return new MuxInput(readers, positions, routedBy, join, spread, source, null);
  }

  /** The same stream, whose Mux drops rows that are beyond the rank limit of its one reader. */
  public MuxInput rankedBy(Window reader) {
    return new MuxInput(readers, positions, routedBy, join, spread, null, reader);
  }

  /** Null unless the Mux drops rows by their rank. */
  public Window rankedBy() {
    return rankedBy;
  }

  /** Null unless the Mux aggregates. */
  public PartialAggregate partial() {
    return partial;
  }

  /** The stream of one reader, routed as its step requires. */
  static MuxInput of(StepInput reader, Step step) {
    MultiwayJoin join =
        step.operation() instanceof MultiwayJoin ? (MultiwayJoin) step.operation() : null;
    return new MuxInput(
        Collections.singletonList(reader),
        new int[][] {IntStream.range(0, reader.columns().size()).toArray()},
        join == null ? reader.hashed(step.partitioning()) : join.port(reader.port()).spreadBy(),
        join,
        step.partitioning().spread(),
        null,
        null);
  }

  public List<StepInput> readers() {
    return readers;
  }

  /** Where each of a reader's columns stands among the stream's. */
  public int[] positions(int reader) {
    return positions[reader].clone();
  }

  /** The types of the stream's columns. */
  public List<TypeInfo> types() {
    Map<Integer, TypeInfo> types = new TreeMap<>();
    for (int reader = 0; reader < readers.size(); reader++) {
      for (int i = 0; i < positions[reader].length; i++) {
        types.put(positions[reader][i], readers.get(reader).columns().get(i).getTypeInfo());
      }
    }
    return new ArrayList<>(types.values());
  }

  /** The columns that are hashed; on a grid, those that spread rows along the input's own axis. */
  public int[] routedBy() {
    return routedBy.clone();
  }

  /** The join over whose grid the rows are replicated; null if each goes to one cell. */
  public MultiwayJoin gridJoin() {
    return join;
  }

  /** Null if each key has one cell. */
  public Spread spread() {
    return spread;
  }

  /** What the stream provides to one of its readers. */
  public Partitioning partitioning(int reader) {
    if (join != null) {
      return Partitioning.grid(join.grid());
    }
    StepInput input = readers.get(reader);
    List<Set<Integer>> equalKeys = new ArrayList<>();
    for (int column : routedBy) {
      equalKeys.add(
          IntStream.range(0, input.keyCount())
              .filter(key -> positions[reader][input.key(key)] == column)
              .boxed()
              .collect(Collectors.toSet()));
    }
    return Partitioning.hash(equalKeys).with(spread);
  }

  /** What the rows are routed by, in the user's names. */
  public String keyText(Names names) {
    StepInput first = readers.get(0);
    return join == null
        ? names.of(first.columns(routedBy), first.source())
        : join.port(first.port()).keyText();
  }
}
