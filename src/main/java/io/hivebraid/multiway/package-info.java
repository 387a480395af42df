/** Searches for the joins on different keys that should run as one, and lays out their grids. */
package io.hivebraid.multiway;
