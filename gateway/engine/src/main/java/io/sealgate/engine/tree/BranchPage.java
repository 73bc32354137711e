package io.sealgate.engine.tree;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A page of subtrees whose plaintext follows one another. They are either all pages of this page's
 * own epoch, or all whole parts, each with an epoch of its own.
 */
public record BranchPage(List<Subtree> children) implements Page {
  public static final int MAX_CHILDREN = 128;

  static final byte KIND_NODES = 2;
  static final byte KIND_PARTS = 3;

  public BranchPage {
    children = List.copyOf(children);
    if (children.isEmpty() || children.size() > MAX_CHILDREN) {
      throw new IllegalArgumentException("a page cannot have " + children.size() + " children");
    }
    long totalBytes = 0;
    for (Subtree child : children) {
      totalBytes += child.lengthBytes();
      if (totalBytes < 0) {
        throw new IllegalArgumentException("the lengths of the page's children overflow");
      }
    }
  }

  static BranchPage read(ByteBuffer source, Function<ByteBuffer, Subtree> readChild) {
    List<Subtree> children = new ArrayList<>();
    for (int left = source.getChar(); left > 0; left--) {
      children.add(readChild.apply(source));
    }
    return new BranchPage(children);
  }

  public long lengthBytes() {
    long totalBytes = 0;
    for (Subtree child : children) {
      totalBytes += child.lengthBytes();
    }
    return totalBytes;
  }

  @Override
  public byte[] encode() {
    boolean parts = children.getFirst().isTop();
    int childBytes = parts ? Subtree.TOP_BYTES : Subtree.BYTES;
    ByteBuffer target = ByteBuffer.allocate(1 + Character.BYTES + children.size() * childBytes);
    target.put(parts ? KIND_PARTS : KIND_NODES).putChar((char) children.size());
    children.forEach(child -> child.write(target));
    return target.array();
  }
}
