/** Decides which joins on different keys run in one shuffle, over a grid of cells. */
package io.hivebraid.multiway;
