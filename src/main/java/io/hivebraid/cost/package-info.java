/** Decides whether a rewrite is cheaper than Hive's own plan. Start at {@code CostModel}. */
package io.hivebraid.cost;
