package io.hivebraid.cli.script;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** Finds what an INSERT or a CREATE TABLE AS writes, with Hive's own parser. */
public final class Destinations {
  /** Where a table's name stands in the statement. The end is exclusive. */
  public record Name(int start, int end) {}

  private final List<Name> tables = new ArrayList<>();
  private boolean hasDirectory;

  /** Those of {@code sql}. */
  public Destinations(String sql) throws ParseException {
    visit(new ParseDriver().parse(sql).getTree());
    tables.sort(Comparator.comparingInt(Name::start));
  }

  /** In the order of the text. */
  public List<Name> tables() {
    return tables;
  }

  /** Whether it has an INSERT OVERWRITE DIRECTORY. */
  public boolean hasDirectory() {
    return hasDirectory;
  }

  private void visit(ASTNode node) {
    switch (node.getType()) {
      case HiveParser.TOK_CREATETABLE -> add(child(node, 0));
      case HiveParser.TOK_DESTINATION, HiveParser.TOK_INSERT_INTO -> {
        ASTNode destination = child(node, 0);
        if (destination.getType() == HiveParser.TOK_TAB) {
          add(child(destination, 0));
        } else {
          // A subquery has a destination too, which is no file of the user's.
          hasDirectory |= child(destination, 0).getType() != HiveParser.TOK_TMP_FILE;
        }
      }
      default -> {}
    }
    for (int i = 0; i < node.getChildCount(); i++) {
      visit(child(node, i));
    }
  }

  private void add(ASTNode name) {
    CommonToken first = (CommonToken) child(name, 0).getToken();
    CommonToken last = (CommonToken) child(name, name.getChildCount() - 1).getToken();
    tables.add(new Name(first.getStartIndex(), last.getStopIndex() + 1));
  }

  private static ASTNode child(ASTNode node, int index) {
    return (ASTNode) node.getChild(index);
  }
}
