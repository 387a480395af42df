/** What an operator relies on, as far as the embedded Hive can show it. */
package io.hivebraid.qtest.operations;
