package io.hivebraid.rewrite;

import io.hivebraid.runtime.operator.Router;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * One stream of rows from a Mux to the cells. With several readers it is a transit correlation:
 * each row travels once, with the columns of all readers and a bit for each that wants it.
 */
public final class CellInput {
  /** A reader's bit has to fit in a long. */
  public static final int MOST_READERS = Long.SIZE - 1;

  private final List<Feed> readers;
  private final int[][] positions;
  private final Router router;
  private final String keyText;
  private OptionalDouble bytes = OptionalDouble.empty();

  /**
   * An input with one reader.
   *
   * @param router works on the feed's columns
   * @param keyText what the rows are routed by, in the user's names, for EXPLAIN
   */
  public CellInput(Feed reader, Router router, String keyText) {
    this(
        Collections.singletonList(reader),
        new int[][] {IntStream.range(0, reader.columns().size()).toArray()},
        router,
        keyText);
  }

  /**
   * An input whose readers take their rows from one operator, through filters and projections.
   *
   * @param positions for each reader, where each of its columns stands among the input's
   * @param router works on the input's columns
   */
  public CellInput(List<Feed> readers, int[][] positions, Router router, String keyText) {
    this.readers = Collections.unmodifiableList(new ArrayList<>(readers));
    this.positions = positions.clone();
    this.router = router;
    this.keyText = keyText;
  }

  public List<Feed> readers() {
    return readers;
  }

  /** Where each of a reader's columns stands among the input's. */
  public int[] positions(int reader) {
    return positions[reader].clone();
  }

  /** The types of the input's columns. */
  public List<TypeInfo> types() {
    Map<Integer, TypeInfo> types = new TreeMap<>();
    for (int reader = 0; reader < readers.size(); reader++) {
      for (int i = 0; i < positions[reader].length; i++) {
        types.put(positions[reader][i], readers.get(reader).columns().get(i).getTypeInfo());
      }
    }
    return new ArrayList<>(types.values());
  }

  public Router router() {
    return router;
  }

  /** What it is estimated to send, if its pass knows better than the estimates of Hive's plan. */
  public OptionalDouble bytes() {
    return bytes;
  }

  public void expectBytes(double estimate) {
    bytes = OptionalDouble.of(estimate);
  }

  public String keyText() {
    return keyText;
  }
}
