/** Chooses the shape of a replicated join's grid. */
package io.hivebraid.multiway.shares;
