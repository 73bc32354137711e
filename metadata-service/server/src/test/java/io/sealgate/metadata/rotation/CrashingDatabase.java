package io.sealgate.metadata.rotation;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Stands for a process that dies just before, or just after, one of its writes to PostgreSQL. */
final class CrashingDatabase extends DelegatingDataSource {
  /** An error, so that no handler of the service's can run after it. */
  static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  private int momentsLeft;

  CrashingDatabase(DataSource real, int moment) {
    super(real);
    momentsLeft = moment;
  }

  @Override
  public Connection getConnection() throws SQLException {
    Connection connection = super.getConnection();
    return watched(Connection.class, connection, connection);
  }

  private <T> T watched(Class<T> type, T target, Connection connection) {
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              boolean writes =
                  method.getName().matches("executeUpdate|commit")
                      || (method.getName().equals("executeQuery")
                          && target.toString().contains("INSERT"));
              pass(writes, connection);
              Object result;
              try {
                result = method.invoke(target, arguments);
              } catch (InvocationTargetException e) {
                throw momentsLeft < 0 ? new Crash() : e.getCause();
              }
              pass(writes, connection);
              return result instanceof PreparedStatement statement
                  ? watched(PreparedStatement.class, statement, connection)
                  : result;
            }));
  }

  private void pass(boolean isMoment, Connection connection) throws SQLException {
    if (isMoment && momentsLeft-- == 0) {
      connection.abort(Runnable::run);
      throw new Crash();
    }
  }
}
