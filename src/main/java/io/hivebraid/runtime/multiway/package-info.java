/** The multiway join: routing to a grid of cells, and a trie join within each. */
package io.hivebraid.runtime.multiway;
