import { useQuery } from '@tanstack/react-query';
import { api, body, ofVolume } from '../api/client';
import type { BucketChange } from '../api/types';

/** One setting's new value, or the name of one to remove. */
export type BucketRequest = BucketChange | keyof BucketChange | 'acl';

export function useBucket(name: string) {
  return useQuery({
    queryKey: ['bucket', name],
    queryFn: () => body(api.GET('/api/v1/volumes/{name}/bucket', ofVolume(name))),
  });
}

export function changeBucket(name: string, request: BucketRequest, query?: { dryRun: true }) {
  return body(
    typeof request === 'string'
      ? api.DELETE('/api/v1/volumes/{name}/bucket/{setting}', {
          params: { path: { name, setting: request }, query },
        })
      : api.PATCH('/api/v1/volumes/{name}/bucket', { params: { path: { name }, query }, body: request }),
  );
}

/** A bucket cannot have an empty list, so the last item takes the setting with it. */
export function listRequest<K extends 'cors' | 'lifecycle' | 'tags'>(
  setting: K,
  items: NonNullable<BucketChange[K]>,
): BucketRequest {
  return items.length > 0 ? { [setting]: items } : setting;
}
