import { Alert, Code, Text } from '@mantine/core';
import { api, body } from '../api/client';
import { ActionButton } from '../common/ActionButton';
import { Section } from '../common/Page';
import { saveText } from '../common/save';
import { Time } from '../common/values';
import { useMe } from '../session/useSession';
import { useCheckpointStatus } from './useRecovery';

/** With `untilSaved`, it is an offer that goes once it has been taken. */
export function RecoveryKit({ untilSaved = false }: { untilSaved?: boolean }) {
  const me = useMe();
  const status = useCheckpointStatus().data;
  if (!status || (untilSaved && status.kitSavedAt)) return null;
  return (
    <Section
      title="Recovery kit"
      about="A small file with no secret in it, which tells this deployment’s checkpoints from forgeries."
      actions={
        me.administers && (
          <ActionButton
            label="Save the recovery kit"
            look={status.kitSavedAt ? undefined : 'primary'}
            run={async () =>
              saveText('sealgate-recovery-kit.txt', (await body(api.POST('/api/v1/recovery-kit'))).text)
            }
            done="Keep it away from this deployment and its backends."
          />
        )
      }
    >
      <Text>
        If the database is lost, <Code>sealgate recover</Code> rebuilds it from one backend, this kit, and the
        master key or the escrow shares.
      </Text>
      {status.kitSavedAt ? (
        <Text>
          It was last saved <Time at={status.kitSavedAt} />.
        </Text>
      ) : (
        <Alert color="yellow" role="note">
          Nobody has saved it yet.
        </Alert>
      )}
    </Section>
  );
}
