package io.sealgate.simulation.agent;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Marks a static method that the product calls in place of these classes' method of the same name.
 * It takes the receiver first, unless that method is static.
 */
@Retention(RetentionPolicy.RUNTIME)
@interface StandsFor {
  Class<?>[] value();
}
