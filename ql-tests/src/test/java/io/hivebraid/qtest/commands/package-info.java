/** What the commands do with a session, on the embedded Hive. */
package io.hivebraid.qtest.commands;
