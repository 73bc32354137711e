import { Alert, NativeSelect, Stack, Text } from '@mantine/core';
import { api, body, ofVolume } from '../api/client';
import type { IssuedShareLink } from '../api/types';
import { CopyBlock } from '../common/CopyBlock';
import { DialogButton, DoneButton } from '../common/DialogButton';
import { counted, dateTime, visible } from '../common/format';
import { DAY_SECONDS } from '../common/parse';
import { ServerForm, useServerForm } from '../common/ServerForm';

const LIVES = [
  ...[1, 12].map((hours) => ({ value: String(hours * 3600), label: counted(hours, 'hour') })),
  ...[1, 3, 7].map((days) => ({ value: String(days * DAY_SECONDS), label: counted(days, 'day') })),
];

interface Target {
  volume: string;
  file: string;
  versionId?: string;
}

export function LinkButton({ subject, ...target }: Target & { subject: string }) {
  return (
    <DialogButton
      label="Link"
      subject={`to ${subject}`}
      look="row"
      size="lg"
      title={`Share link to ${visible(target.file)}`}
    >
      <LinkForm {...target} />
    </DialogButton>
  );
}

function LinkForm({ volume, file, versionId }: Target) {
  const form = useServerForm({
    initial: { expiresInSeconds: String(DAY_SECONDS) },
    send: ({ expiresInSeconds }) =>
      body(
        api.POST('/api/v1/volumes/{name}/share-links', {
          ...ofVolume(volume),
          body: { key: file, versionId, expiresInSeconds: Number(expiresInSeconds) },
        }),
      ),
    staysOpen: true,
  });
  if (form.result) return <Issued link={form.result} />;
  return (
    <ServerForm form={form} submit="Make the link">
      <Text>
        Anyone who has the link can download{' '}
        {versionId ? 'this version' : 'whatever is stored under this name'}, with no login. It ends early if
        it is revoked, or if you lose access.
      </Text>
      <NativeSelect label="Lasts for" data={LIVES} data-autofocus {...form.input('expiresInSeconds')} />
    </ServerForm>
  );
}

function Issued({ link }: { link: IssuedShareLink }) {
  const local = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1])[:/]/.test(link.url);
  return (
    <Stack>
      <Alert color="yellow">
        Copy it now: it is shown only this once. It works until {dateTime(link.expiresAt)}.
      </Alert>
      <CopyBlock label="Address" text={link.url} />
      {local && (
        <Text c="dimmed">The gateway’s address is a local one, so the link works only on its machine.</Text>
      )}
      <DoneButton />
    </Stack>
  );
}
