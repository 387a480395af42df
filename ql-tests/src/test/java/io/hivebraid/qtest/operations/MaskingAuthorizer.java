package io.hivebraid.qtest.operations;

import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.security.HiveAuthenticationProvider;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAccessControlException;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizer;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthorizerFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveAuthzSessionContext;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HiveMetastoreClientFactory;
import org.apache.hadoop.hive.ql.security.authorization.plugin.HivePrivilegeObject;

/**
 * A policy of the kind that Ranger applies. The view guarded_sales and the table masked_sales hide
 * the odd shops and most of each card number, and nobody may read a column named secret.
 */
public final class MaskingAuthorizer implements HiveAuthorizerFactory {
  private static final List<String> GUARDED = List.of("guarded_sales", "masked_sales");

  @Override
  public HiveAuthorizer createHiveAuthorizer(
      HiveMetastoreClientFactory metastore,
      HiveConf conf,
      HiveAuthenticationProvider user,
      HiveAuthzSessionContext session) {
    return (HiveAuthorizer)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {HiveAuthorizer.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "needTransform" -> true;
                  case "applyRowFilterAndColumnMasking" -> guard(objects(arguments[1]));
                  case "checkPrivileges" -> check(objects(arguments[1]));
                  case "filterListCmdObjects" -> arguments[0];
                  default -> null;
                });
  }

  private static List<HivePrivilegeObject> guard(List<HivePrivilegeObject> tables) {
    List<HivePrivilegeObject> guarded =
        tables.stream().filter(table -> GUARDED.contains(table.getObjectName())).toList();
    for (HivePrivilegeObject table : guarded) {
      table.setRowFilterExpression("shop % 2 = 0");
      table.setCellValueTransformers(
          table.getColumns().stream()
              .map(column -> column.equals("card") ? "mask_show_last_n(card, 1)" : column)
              .toList());
    }
    return guarded;
  }

  private static Void check(List<HivePrivilegeObject> inputs) throws HiveAccessControlException {
    for (HivePrivilegeObject input : inputs) {
      if (input.getColumns() != null && input.getColumns().contains("secret")) {
        throw new HiveAccessControlException("No one may read the column secret");
      }
    }
    return null;
  }

  private static List<HivePrivilegeObject> objects(Object list) {
    return list == null
        ? List.of()
        : ((List<?>) list).stream().map(HivePrivilegeObject.class::cast).toList();
  }
}
