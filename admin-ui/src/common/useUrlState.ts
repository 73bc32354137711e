import { useNavigate, useSearch } from '@tanstack/react-router';

/** All that any page keeps in its address. */
export type Search = Partial<
  Record<
    | 'q'
    | 'page'
    | 'links'
    | 'kind'
    | 'state'
    | 'volume'
    | 'period'
    | 'goal'
    | 'block'
    | 'prefix'
    | 'show'
    | 'key'
    | 'after'
    | 'client'
    | 'actor'
    | 'action'
    | 'since'
    | 'until'
    | 'before',
    string
  >
>;

/** A view's state lives in its address, so that it can be bookmarked. */
export function useUrlState() {
  const search: Search = useSearch({ strict: false });
  const navigate = useNavigate();
  const change = (changes: Search, options?: { newEntry: boolean }) =>
    void navigate({
      to: '.',
      // Another filter means other pages.
      search: (old: Search) => ({ ...old, page: undefined, after: undefined, before: undefined, ...changes }),
      replace: !options?.newEntry,
      resetScroll: !!options?.newEntry,
    });
  return [search, change] as const;
}
