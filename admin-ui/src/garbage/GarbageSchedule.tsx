import { Group, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import type { GcSchedule } from '../api/types';
import { DialogButton } from '../common/DialogButton';
import { decimal } from '../common/format';
import { Loaded } from '../common/Loaded';
import { DAY_SECONDS, parseWhole } from '../common/parse';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { useMe } from '../session/useSession';

const HOUR_SECONDS = 3600;

export function GarbageSchedule() {
  const me = useMe();
  const schedule = useQuery({
    queryKey: ['gc-schedule'],
    queryFn: () => body(api.GET('/api/v1/gc-schedule')),
  });
  return (
    <Loaded query={schedule}>
      {(set) => (
        <Group justify="space-between" wrap="nowrap">
          <Text flex={1}>{sentence(set)}</Text>
          {me.administers && (
            <DialogButton label="Change" subject="the collection schedule" title="Collection schedule">
              <ScheduleForm {...set} />
            </DialogButton>
          )}
        </Group>
      )}
    </Loaded>
  );
}

function span(length: number, unit: string) {
  return `${decimal(length)} ${unit}${length === 1 ? '' : 's'}`;
}

function sentence({ everySeconds, uploadIdleSeconds }: GcSchedule) {
  const runs = everySeconds
    ? `It runs every ${span(everySeconds / HOUR_SECONDS, 'hour')}`
    : 'It runs only on request';
  const ends = uploadIdleSeconds
    ? `uploads that are idle for ${span(uploadIdleSeconds / DAY_SECONDS, 'day')}`
    : 'no uploads';
  return `${runs}, and ends ${ends}.`;
}

function ScheduleForm({ everySeconds, uploadIdleSeconds }: GcSchedule) {
  const form = useServerForm({
    initial: {
      everySeconds: String(Math.ceil(everySeconds / HOUR_SECONDS)),
      uploadIdleSeconds: String(Math.ceil(uploadIdleSeconds / DAY_SECONDS)),
    },
    send: (values) =>
      api.PUT('/api/v1/gc-schedule', {
        body: {
          everySeconds: HOUR_SECONDS * parseWhole('everySeconds', values.everySeconds),
          uploadIdleSeconds: DAY_SECONDS * parseWhole('uploadIdleSeconds', values.uploadIdleSeconds),
        },
      }),
    done: 'The schedule is set.',
  });
  return (
    <ServerForm form={form} submit="Save">
      <TextInput
        label="Hours between collections"
        description="0 for never."
        data-autofocus
        {...form.input('everySeconds')}
      />
      <TextInput
        label="Days until an idle upload is ended"
        description="Since its last part. 0 for never."
        {...form.input('uploadIdleSeconds')}
      />
    </ServerForm>
  );
}
