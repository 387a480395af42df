/** Estimates the output of each operator of a plan, from the statistics of its tables. */
package io.hivebraid.cost.estimate;
