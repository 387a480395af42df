/** Hash aggregation within a cell. */
package io.hivebraid.runtime.aggregate;
