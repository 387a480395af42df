package io.hivebraid.cli.script;

/**
 * A word, a string or a sign of a statement, outside all parentheses. A whole group in parentheses
 * is one token.
 *
 * @param text in upper case; for a group, "(" and the first word inside
 * @param start its offset in the statement
 */
public record Token(String text, int start) {}
