import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { LIVE_MILLIS } from '../api/queryClient';

export function useCheckpointStatus() {
  return useQuery({
    queryKey: ['checkpoint-status'],
    queryFn: () => body(api.GET('/api/v1/checkpoint-status')),
    refetchInterval: ({ state }) => (state.data?.pending ? 1000 : LIVE_MILLIS),
  });
}

export function useRollback() {
  return useQuery({
    queryKey: ['rollback'],
    queryFn: () => body(api.GET('/api/v1/rollback')),
    refetchInterval: LIVE_MILLIS,
  });
}
