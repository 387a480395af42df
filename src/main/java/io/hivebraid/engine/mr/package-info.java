/** Reads and writes the plans of Hive on MapReduce. */
package io.hivebraid.engine.mr;
