package io.hivebraid.runtime.operator;

import java.util.List;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The plan of one of several readers whose rows travel through one Mux. */
@Explain(
    displayName = "Mux Reader",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class MuxReaderDesc extends ColumnSinkDesc {
  private static final long serialVersionUID = 1L;

  private final ShuffleInput input;
  private final int reader;

  public MuxReaderDesc(ShuffleInput input, int reader, List<TypeInfo> types) {
    super(types);
    this.input = input;
    this.reader = reader;
  }

  long bit() {
    return 1L << reader;
  }

  /** Where each of the reader's columns stands among the input's. */
  int[] positions() {
    return input.readers.get(reader).columns;
  }

  @Explain(
      displayName = "input",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public int getInputNumber() {
    return input.number;
  }

  @Explain(
      displayName = "feeds",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getFeeds() {
    return input.readers.get(reader).port.toString();
  }
}
