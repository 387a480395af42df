/**
 * Hive's physical plan as a read-only graph of stages, with the lineage of each column. Start at
 * {@code Plan}.
 */
package io.hivebraid.plan;
