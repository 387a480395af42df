package io.hivebraid.runtime.step;

import io.hivebraid.runtime.data.ChunkSink;
import io.hivebraid.runtime.data.Pipe;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A streaming operator that shrinks rows before a shuffle, and never spills. Part of the plan. */
public interface Reduction extends Serializable {
  List<TypeInfo> inputTypes();

  Pipe open(long memory, Configuration conf, ChunkSink out) throws HiveException;
}
