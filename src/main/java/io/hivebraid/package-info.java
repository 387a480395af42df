/** The hook, and the path of a query through Braid. {@code BraidHook} is the only public API. */
package io.hivebraid;
