package io.hivebraid.runtime.operator;

import io.hivebraid.runtime.data.LongColumn;
import io.hivebraid.runtime.store.Rows;
import io.hivebraid.runtime.store.RowsView;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** One input of a cell shuffle, as both its Mux and its Demux know it. Part of the plan. */
public final class ShuffleInput implements Serializable {
  private static final long serialVersionUID = 1L;

  final int number;
  final Router router;
  final ArrayList<Reader> readers = new ArrayList<>();
  final String source;
  final String keyText;

  /**
   * An input without readers.
   *
   * @param number its place among the Demux's inputs, from 0
   * @param source where its rows come from, for EXPLAIN
   */
  public ShuffleInput(int number, Router router, String source, String keyText) {
    this.number = number;
    this.router = router;
    this.source = source;
    this.keyText = keyText;
  }

  /** Adds a reader, which takes the given columns of the input. */
  public void addReader(Port port, int[] columns) {
    readers.add(new Reader(port, columns.clone()));
  }

  public List<Port> ports() {
    return readers.stream().map(reader -> reader.port).collect(Collectors.toList());
  }

  /** With several readers, the last column holds a bit for each that wants the row. */
  boolean isShared() {
    return readers.size() > 1;
  }

  /** One reader's own rows and columns. */
  Rows rowsOf(int reader, Rows all) {
    RowsView.Filter wanted =
        (rows, passed) -> {
          long[] masks = ((LongColumn) rows.column(rows.width() - 1)).values();
          int count = 0;
          for (int row = 0; row < rows.size(); row++) {
            passed[count] = row;
            count += (int) (masks[row] >>> reader & 1);
          }
          return count;
        };
    return new RowsView(all, isShared() ? wanted : null, readers.get(reader).columns);
  }

  String feeds() {
    return ports().stream().map(Port::toString).collect(Collectors.joining(", "));
  }

  static final class Reader implements Serializable {
    private static final long serialVersionUID = 1L;

    final Port port;
    final int[] columns;

    Reader(Port port, int[] columns) {
      this.port = port;
      this.columns = columns;
    }
  }
}
