/** Finds hot keys in a few thousand rows of each table. Start at {@code Sampler}. */
package io.hivebraid.cost.sample;
