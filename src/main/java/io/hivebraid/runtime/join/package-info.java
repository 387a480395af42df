/** The two-way hash join that fused joins are made of. */
package io.hivebraid.runtime.join;
