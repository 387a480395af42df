/** Checks what the rules have made, by reasoning of its own. */
package io.hivebraid.validate;
