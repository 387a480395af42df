/** Reads and writes the plans of Hive on Tez. */
package io.hivebraid.engine.tez;
