package io.sealgate.buckets.policy;

import java.util.List;

/** What is known of one request. */
public interface Facts {
  /** Empty if the request has nothing under that key. */
  List<String> of(ConditionKey.Named key);
}
