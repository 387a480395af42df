/** A task's memory budget, and rows that spill to disk when it runs out. */
package io.hivebraid.runtime.store;
