package io.hivebraid.cli.bench;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Samples the live heap. Each sample is a full collection, so a watched run is never timed. */
final class HeapWatch implements AutoCloseable {
  private static final long MILLIS_BETWEEN_SAMPLES = 200;

  private final long atStart = live();
  private final AtomicLong most = new AtomicLong(atStart);
  private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();

  HeapWatch() {
    sampler.scheduleWithFixedDelay(
        () -> most.accumulateAndGet(live(), Math::max),
        0,
        MILLIS_BETWEEN_SAMPLES,
        TimeUnit.MILLISECONDS);
  }

  /** Bytes above what was live at the start. */
  long peak() {
    return most.get() - atStart;
  }

  @Override
  public void close() {
    sampler.shutdownNow();
  }

  private static long live() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
        .sum();
  }
}
