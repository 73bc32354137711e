import { Button, Group, Pagination, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from './format';
import { useUrlState } from './useUrlState';

interface Props<T> {
  rows: T[];
  size?: number;
  /** Where the address keeps the page's number. A second list on a page needs its own. */
  parameter?: 'page' | 'links';
  children: (page: T[]) => ReactNode;
}

/** Shows a page at a time of a list that is all at hand. */
export function Paged<T>({ rows, size = 50, parameter = 'page', children }: Props<T>) {
  const [search, change] = useUrlState();
  const pages = Math.ceil(rows.length / size);
  const page = Math.max(1, Math.min(pages, parseInt(search[parameter] ?? '') || 1));
  const first = (page - 1) * size;
  return (
    <>
      {children(rows.slice(first, first + size))}
      {pages > 1 && (
        <Group justify="space-between">
          <Text c="dimmed">
            {count(first + 1)}–{count(Math.min(rows.length, first + size))} of {count(rows.length)}
          </Text>
          <Pagination
            size="sm"
            total={pages}
            value={page}
            onChange={(next) => change({ page: search.page, [parameter]: String(next) }, { newEntry: true })}
            getControlProps={(control) => ({ 'aria-label': `${control} page` })}
          />
        </Group>
      )}
    </>
  );
}

/** For a list that the service pages: `next` is where the following page starts. */
export function CursorButtons({ cursor, next }: { cursor: 'after' | 'before'; next?: string }) {
  const [search, change] = useUrlState();
  if (!search[cursor] && !next) return null;
  const go = (to?: string) => () => change({ [cursor]: to }, { newEntry: true });
  return (
    <Group justify="flex-end" gap="xs">
      <Button variant="default" size="xs" disabled={!search[cursor]} onClick={go()}>
        First page
      </Button>
      <Button variant="default" size="xs" disabled={!next} onClick={go(next)}>
        Next page
      </Button>
    </Group>
  );
}
