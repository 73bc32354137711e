import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { saveUrl } from '../common/save';

export function listObjects(name: string, query: { prefix: string; after?: string; limit: number }) {
  return body(api.GET('/api/v1/volumes/{name}/objects', { params: { path: { name }, query } }));
}

export function useObjects(name: string, prefix: string, after?: string) {
  return useQuery({
    queryKey: ['objects', name, prefix, after],
    queryFn: () => listObjects(name, { prefix, after, limit: 50 }),
  });
}

/** Of one key, or under a prefix. */
export function useVersions(name: string, query: { key?: string; prefix?: string; after?: string }) {
  return useQuery({
    queryKey: ['objects', name, 'versions', query],
    queryFn: () =>
      body(
        api.GET('/api/v1/volumes/{name}/versions', {
          params: { path: { name }, query: { ...query, limit: 50 } },
        }),
      ),
  });
}

export function objectUrl(volume: string, key: string) {
  return `/api/v1/volumes/${encodeURIComponent(volume)}/object?key=${encodeURIComponent(key)}`;
}

/** The browser streams it to disk. A first byte is tried here, since a download cannot say why it failed. */
export async function download(name: string, key: string, sizeBytes: number, versionId?: string) {
  await api.GET('/api/v1/volumes/{name}/object', {
    params: { path: { name }, query: { key, versionId } },
    headers: sizeBytes > 0 ? { Range: 'bytes=0-0' } : {},
    parseAs: 'arrayBuffer',
  });
  saveUrl(objectUrl(name, key) + (versionId ? `&versionId=${versionId}` : ''));
}
