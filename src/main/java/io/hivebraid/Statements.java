package io.hivebraid;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/** What Braid needs to know of a statement's text. Token names outlast their numbers. */
final class Statements {
  private static final List<String> QUERIES =
      Arrays.asList(
          "TOK_QUERY",
          "TOK_CREATETABLE",
          "TOK_UPDATE_TABLE",
          "TOK_DELETE_FROM",
          "TOK_MERGE",
          "TOK_CREATE_MATERIALIZED_VIEW",
          "TOK_ALTER_MATERIALIZED_VIEW");
  private static final List<String> ORDERS =
      Arrays.asList(
          "TOK_ORDERBY",
          "TOK_SORTBY",
          "TOK_CLUSTERBY",
          "TOK_DISTRIBUTEBY",
          "TOK_VIEWCLUSTERCOLS",
          "TOK_VIEWSORTCOLS");
  private static final Pattern ORDER_WORD =
      Pattern.compile("(?i)\\b(order|sort|cluster|distribute)\\b");

  private Statements() {}

  static boolean mayRunQuery(ASTNode tree) {
    return "TOK_EXPLAIN".equals(tree.getText())
        ? mayRunQuery((ASTNode) tree.getChild(0))
        : QUERIES.contains(tree.getText());
  }

  /** Whether the statement sorts or distributes rows, other than within a window. */
  static boolean asksForOrder(ASTNode tree) {
    Deque<ASTNode> waiting = new ArrayDeque<>(Collections.singleton(tree));
    while (!waiting.isEmpty()) {
      ASTNode node = waiting.pop();
      if (ORDERS.contains(node.getText())) {
        return true;
      }
      for (int i = 0; !"TOK_WINDOWSPEC".equals(node.getText()) && i < node.getChildCount(); i++) {
        waiting.push((ASTNode) node.getChild(i));
      }
    }
    return false;
  }

  /** Whether a view that the statement reads may do so. Hive expands views during analysis. */
  static boolean viewAsksForOrder(Set<ReadEntity> inputs) {
    return inputs.stream()
        .map(ReadEntity::getTable)
        .filter(table -> table != null && table.isView())
        .anyMatch(view -> ORDER_WORD.matcher(view.getViewExpandedText()).find());
  }
}
