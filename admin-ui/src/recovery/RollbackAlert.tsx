import { Alert, Group, Text } from '@mantine/core';
import { api } from '../api/client';
import { ConfirmButton } from '../common/ConfirmButton';
import { useMe } from '../session/useSession';
import { useRollback } from './useRecovery';

export function RollbackAlert() {
  const me = useMe();
  const rollback = useRollback().data;
  if (!rollback?.rolledBack) return null;
  return (
    <Alert color="red" title="The database was rolled back">
      <Group justify="space-between">
        <Text flex={1}>
          Nothing is written or deleted, and disks are offline: {rollback.evidence}. To keep the later writes,
          put the later database back, or recover from the latest checkpoint.
        </Text>
        {me.administers && (
          <ConfirmButton
            label="Accept this state"
            title="Accept the rolled-back database"
            typed="accept"
            run={() => api.POST('/api/v1/rollback/accept')}
            done="The deployment goes on, as a new incarnation."
          >
            Later writes are lost, and rights that were revoked since are back. Hosts must mount their disks
            afresh.
          </ConfirmButton>
        )}
      </Group>
    </Alert>
  );
}
