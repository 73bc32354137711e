import { Badge, Group, Text, TextInput } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import type { CheckpointStatus } from '../api/types';
import { ActionButton } from '../common/ActionButton';
import { ConfirmButton } from '../common/ConfirmButton';
import { DataTable } from '../common/DataTable';
import { DialogButton } from '../common/DialogButton';
import { Empty } from '../common/Empty';
import { bytes, decimal } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Page';
import { parseWhole } from '../common/parse';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { Facts, Time } from '../common/values';
import { useMe } from '../session/useSession';
import { useCheckpointStatus } from './useRecovery';

export function Checkpoints() {
  const me = useMe();
  const status = useCheckpointStatus();
  return (
    <Section
      title="Checkpoints"
      about="Sealed copies of the database, on the backends. Each keeps the data that it names."
      actions={
        me.administers &&
        status.data && (
          <Group gap="xs">
            <DialogButton label="Change" subject="the checkpoint schedule" title="Checkpoint schedule">
              <ScheduleForm {...status.data} />
            </DialogButton>
            <ActionButton
              label="Take one now"
              run={() => api.POST('/api/v1/checkpoints')}
              done="A gateway will store it."
            />
          </Group>
        )
      }
    >
      <Loaded query={status}>
        {({ everySeconds, keep, latest, pending, problem }) => (
          <>
            <Facts
              of={{
                Latest: <Time at={latest?.takenAt} otherwise="None yet" />,
                Next: pending && !problem && 'Under way',
                'Last attempt': problem && (
                  <Text c="var(--mantine-color-error)" className="verbatim">
                    {problem}
                  </Text>
                ),
                'Minutes between them': everySeconds ? decimal(everySeconds / 60) : 'None is scheduled',
                Kept: keep,
              }}
            />
            <Kept latest={latest?.number} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Kept({ latest }: { latest?: number }) {
  const me = useMe();
  const checkpoints = useQuery({
    queryKey: ['checkpoints', latest],
    queryFn: () => body(api.GET('/api/v1/checkpoints')),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={checkpoints}>
      {(rows) => (
        <DataTable
          label="Checkpoints"
          rows={rows}
          keyOf={(row) => row.number}
          empty={
            <Empty title="No checkpoints yet">Until there is one, only the database names the data.</Empty>
          }
          columns={[
            { title: 'No.', cell: (row) => row.number },
            { title: 'Taken', cell: (row) => <Time at={row.takenAt} /> },
            { title: 'Size', numeric: true, cell: (row) => bytes(row.sizeBytes) },
            {
              title: 'Opened by',
              cell: (row) => `Master key ${row.masterKey}${row.escrow ? ', or escrow' : ''}`,
            },
            {
              title: 'State',
              cell: (row) => (row.stored ? <Badge>Stored</Badge> : <Badge color="yellow">Unconfirmed</Badge>),
            },
          ]}
          actions={
            me.administers &&
            (({ number }) => (
              <ConfirmButton
                label="Drop"
                subject={`checkpoint ${number}`}
                title={`Drop checkpoint ${number}`}
                look="row"
                run={() => api.DELETE('/api/v1/checkpoints/{number}', { params: { path: { number } } })}
                done="The checkpoint is dropped."
              >
                It can no longer be recovered, and what only it needs is deleted.
              </ConfirmButton>
            ))
          }
        />
      )}
    </Loaded>
  );
}

function ScheduleForm({ everySeconds, keep }: CheckpointStatus) {
  const form = useServerForm({
    initial: { everySeconds: String(Math.ceil(everySeconds / 60)), keep: String(keep) },
    send: (values) =>
      api.PUT('/api/v1/checkpoint-schedule', {
        body: {
          everySeconds: 60 * parseWhole('everySeconds', values.everySeconds),
          keep: parseWhole('keep', values.keep),
        },
      }),
    done: 'The schedule is set.',
  });
  return (
    <ServerForm form={form} submit="Save">
      <TextInput
        label="Minutes between them"
        description="A recovery loses the writes of up to this long. 0 for never."
        data-autofocus
        {...form.input('everySeconds')}
      />
      <TextInput
        label="How many to keep"
        description="Deleted data takes space until the last that names it has gone."
        {...form.input('keep')}
      />
    </ServerForm>
  );
}
