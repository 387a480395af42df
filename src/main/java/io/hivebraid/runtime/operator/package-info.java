/** The operators that carry cells through Hive: Mux, Demux, and those between fused steps. */
package io.hivebraid.runtime.operator;
