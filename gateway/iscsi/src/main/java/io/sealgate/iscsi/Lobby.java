package io.sealgate.iscsi;

import java.net.InetAddress;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The connections that are logging in or discovering. When it is full, the address with the most of
 * them loses its oldest, so that one host cannot keep the others out. Thread-safe.
 */
final class Lobby {
  private final int capacity;
  private final Set<Link> oldestFirst = new LinkedHashSet<>();

  Lobby(int capacity) {
    this.capacity = capacity;
  }

  void enter(Link link) {
    addAndDisplace(link).ifPresent(displaced -> displaced.drop("too many logins are under way"));
  }

  synchronized int size() {
    return oldestFirst.size();
  }

  synchronized void leave(Link link) {
    oldestFirst.remove(link);
  }

  private synchronized Optional<Link> addAndDisplace(Link link) {
    oldestFirst.add(link);
    if (oldestFirst.size() <= capacity) {
      return Optional.empty();
    }
    Map<InetAddress, Integer> counts = new HashMap<>();
    oldestFirst.forEach(visitor -> counts.merge(visitor.host(), 1, Integer::sum));
    Integer most = Collections.max(counts.values());
    Optional<Link> displaced =
        oldestFirst.stream().filter(visitor -> most.equals(counts.get(visitor.host()))).findFirst();
    displaced.ifPresent(oldestFirst::remove);
    return displaced;
  }
}
