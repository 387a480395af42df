/**
 * The algebra of estimates: what a filter, join, aggregate or union does to the size of a set of
 * rows and to the distribution of its columns. Everything here is immutable and knows no plan.
 */
package io.hivebraid.cost.rows;
