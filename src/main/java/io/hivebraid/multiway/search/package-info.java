/** Finds the cheapest tree of replicated and two-way joins. A set of relations is a bit mask. */
package io.hivebraid.multiway.search;
