/** The rules that turn Hive's plan into Braid's. {@code Transforms} lists them in order. */
package io.hivebraid.transform;
