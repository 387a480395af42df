/** Window functions on the sorted rows of a cell, in time linear in each partition. */
package io.hivebraid.runtime.window;
