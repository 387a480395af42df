/** Tells the user what Braid found and did, in EXPLAIN and in the operation log. */
package io.hivebraid.explain;
