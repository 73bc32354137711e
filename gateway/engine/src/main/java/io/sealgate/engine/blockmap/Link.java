package io.sealgate.engine.blockmap;

import org.jspecify.annotations.Nullable;

/**
 * A parent's entry for a page.
 *
 * <p>The page is normally one level down. If it is higher, the link is <em>inherited</em>: that
 * page could not be verified when a write had to pass through it. Its other blocks are still looked
 * up there, so they fail until they are overwritten, and come back if the backend is put right.
 */
public record Link(PageRef page, Summary summary) {
  public static Link inherited(PageRef page) {
    return new Link(page, Summary.EMPTY);
  }

  public static Summary summaryOf(@Nullable Link link) {
    return link == null ? Summary.EMPTY : link.summary;
  }
}
