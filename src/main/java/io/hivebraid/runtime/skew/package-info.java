/** Spreads the rows of hot keys over several cells, in a way that a retried task repeats. */
package io.hivebraid.runtime.skew;
