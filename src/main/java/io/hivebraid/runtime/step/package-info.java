/** What all fused steps share: the descriptor, the kernel, and the sorting of output. */
package io.hivebraid.runtime.step;
