import { Group, Progress, TextInput } from '@mantine/core';
import type { VolumeDetails } from '../api/types';
import { bytes, exactBytes } from '../common/format';
import { parseSize, unlessBlank } from '../common/parse';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { changeVolume, useVolume } from './useVolumes';

export function isFull({ usedBytes = 0, quotaBytes = 0 }: VolumeDetails) {
  return quotaBytes > 0 && usedBytes >= quotaBytes;
}

export function QuotaUse() {
  const { usedBytes = 0, quotaBytes } = useVolume();
  if (!quotaBytes) return `${bytes(usedBytes)}, with no quota`;
  const share = Math.min(1, usedBytes / quotaBytes);
  return (
    <Group gap="sm">
      {bytes(usedBytes)} of a quota of {bytes(quotaBytes)}
      <Progress
        aria-label="Quota used"
        value={Math.round(100 * share)}
        color={share > 0.9 ? 'orange' : undefined}
        w={200}
        size="sm"
      />
    </Group>
  );
}

export function QuotaForm() {
  const { name, usedBytes = 0, quotaBytes } = useVolume();
  const form = useServerForm({
    initial: { quotaBytes: quotaBytes ? exactBytes(quotaBytes) : '' },
    send: (values) =>
      changeVolume(name, {
        quotaBytes: unlessBlank(values.quotaBytes, (text) => parseSize('quotaBytes', text)) ?? 0,
      }),
    done: (volume) => (volume.quotaBytes ? 'The quota is set.' : 'There is no quota now.'),
  });
  return (
    <ServerForm form={form} submit="Set the quota">
      <TextInput
        label="At most"
        description={`Such as 10 GiB, or empty for no quota. It holds ${bytes(usedBytes)} now, with old versions and unfinished uploads. A lower quota deletes nothing.`}
        data-autofocus
        {...form.input('quotaBytes')}
      />
    </ServerForm>
  );
}
