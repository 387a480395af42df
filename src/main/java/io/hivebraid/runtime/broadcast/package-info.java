/** Braid's table for the small side of Hive's vectorized map joins. */
package io.hivebraid.runtime.broadcast;
