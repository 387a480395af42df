/** Reads statistics from the metastore, and stands in for those that are missing or stale. */
package io.hivebraid.cost.stats;
