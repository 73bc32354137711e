package io.sealgate.contract.sums;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.sealgate.contract.Workload;
import java.util.List;

/** Adds workloads field by field, so that a new field needs no code here. */
public final class Workloads {
  public static final Workload NONE = Workload.getDefaultInstance();

  private Workloads() {}

  public static Workload add(Workload first, Workload second) {
    return (Workload) addMessages(first, second);
  }

  public static Workload sum(Iterable<Workload> workloads) {
    Workload sum = NONE;
    for (Workload workload : workloads) {
      sum = add(sum, workload);
    }
    return sum;
  }

  /** Whether every number is zero. */
  public static boolean isEmpty(Workload workload) {
    return isZero(workload);
  }

  private static boolean isZero(Object value) {
    return switch (value) {
      case Message message -> message.getAllFields().values().stream().allMatch(Workloads::isZero);
      case List<?> list -> list.stream().allMatch(Workloads::isZero);
      default -> ((Number) value).doubleValue() == 0;
    };
  }

  private static Message addMessages(Message first, Message second) {
    Message.Builder sum = first.toBuilder();
    second
        .getAllFields()
        .forEach((field, value) -> {
          if (field.isRepeated()) {
            addList(sum, field, (List<?>) value);
          } else {
            sum.setField(field, addValues(field, first.getField(field), value));
          }
        });
    return sum.build();
  }

  private static void addList(Message.Builder sum, FieldDescriptor field, List<?> values) {
    int shared = sum.getRepeatedFieldCount(field);
    for (int i = 0; i < values.size(); i++) {
      if (i < shared) {
        sum.setRepeatedField(
            field, i, addValues(field, sum.getRepeatedField(field, i), values.get(i)));
      } else {
        sum.addRepeatedField(field, values.get(i));
      }
    }
  }

  private static Object addValues(FieldDescriptor field, Object first, Object second) {
    boolean larger = field.getName().startsWith("max_");
    return switch (first) {
      case Long a -> larger ? Math.max(a, (Long) second) : a + (Long) second;
      case Double a -> larger ? Math.max(a, (Double) second) : a + (Double) second;
      case Message a -> addMessages(a, (Message) second);
      default -> throw new IllegalArgumentException(field.getFullName() + " cannot be added");
    };
  }
}
