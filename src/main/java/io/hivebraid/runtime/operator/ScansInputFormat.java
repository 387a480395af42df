package io.hivebraid.runtime.operator;

import io.hivebraid.compat.HiveVars;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Gives each scan of a MapReduce job a plan of its own, as each has on Tez. Hive vectorizes only a
 * plan with one scan. A split names its plan, and its task turns to that one when it opens the
 * split, which is before Hive's mapper looks for a plan.
 */
public final class ScansInputFormat implements InputFormat<Object, Object> {
  /** The Muxes of a work. */
  public static List<MuxDesc> muxes(MapWork work) {
    return work.getAllOperators().stream()
        .filter(MuxOperator.class::isInstance)
        .map(mux -> ((MuxOperator) mux).getConf())
        .collect(Collectors.toList());
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int count) throws IOException {
    List<InputSplit> splits = new ArrayList<>();
    for (MapWork scan :
        muxes(Utilities.getMapWork(job)).stream()
            .map(MuxDesc::scan)
            .distinct()
            .toArray(MapWork[]::new)) {
      JobConf own = new JobConf(job);
      Path scratch = Utilities.getPlanPath(job);
      usePlan(own, "");
      try {
        FileInputFormat.setInputPaths(
            own, Utilities.getInputPaths(own, scan, scratch, null, false).toArray(new Path[0]));
      } catch (Exception e) {
        throw new IOException("Braid cannot list the files of " + scan.getAliases(), e);
      }
      Utilities.setMapWork(own, scan, scratch, false);
      try {
        for (InputSplit split : format(own).getSplits(own, count)) {
          splits.add(new Split(Utilities.getPlanPath(own).toString(), split));
        }
      } finally {
        Utilities.clearWorkMapForConf(own);
      }
    }
    return splits.toArray(new InputSplit[0]);
  }

  @Override
  public RecordReader<Object, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    usePlan(job, ((Split) split).plan);
    return format(job).getRecordReader((InputSplit) ((Split) split).files.get(), job, reporter);
  }

  private static void usePlan(JobConf job, String plan) {
    HiveConf.setVar(job, HiveConf.ConfVars.PLAN, plan);
    job.setBoolean("hive.rpc.query.plan", false);
  }

  @SuppressWarnings("unchecked") // Hive names its input formats as text.
  private static InputFormat<Object, Object> format(JobConf job) {
    Utilities.setInputAttributes(job, Utilities.getMapWork(job));
    return ReflectionUtils.newInstance(
        job.getClass(HiveVars.INPUT_FORMAT.varname, null, InputFormat.class), job);
  }

  /** One of Hive's splits, and the directory of the plan that reads it. */
  static final class Split extends Configured implements InputSplit {
    private final ObjectWritable files = new ObjectWritable();
    private String plan;

    /** For Hadoop. */
    Split() {}

    Split(String plan, InputSplit split) {
      this.plan = plan;
      files.set(split);
    }

    @Override
    public long getLength() throws IOException {
      return ((InputSplit) files.get()).getLength();
    }

    @Override
    public String[] getLocations() throws IOException {
      return ((InputSplit) files.get()).getLocations();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeUTF(plan);
      files.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      plan = in.readUTF();
      files.setConf(getConf());
      files.readFields(in);
    }
  }
}
