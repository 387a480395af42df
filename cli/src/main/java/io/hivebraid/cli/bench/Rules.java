package io.hivebraid.cli.bench;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * How a race is run.
 *
 * @param runs timed runs of each side, after one to warm up
 * @param limit the longest that one run may take
 * @param joins the joins that stock Hive and Braid may choose from, on Tez
 * @param extras the further measurements to make
 * @param spark the peer, if Spark is among those
 */
public record Rules(
    int runs,
    Duration limit,
    Set<JoinMethod> joins,
    Set<Extra> extras,
    Optional<SparkPeer> spark) {}
