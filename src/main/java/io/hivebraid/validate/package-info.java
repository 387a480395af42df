/** Checks what the passes have decided, by reasoning of its own. */
package io.hivebraid.validate;
