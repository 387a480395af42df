/** Columns, chunks of rows, their hashes, and the blocks in which they travel. */
package io.hivebraid.runtime.data;
