import { Text, TextInput } from '@mantine/core';
import { useNavigate } from '@tanstack/react-router';
import { api, ofVolume } from '../api/client';
import { ConfirmButton } from '../common/ConfirmButton';
import { DialogButton } from '../common/DialogButton';
import { bytes, dateTime, rate } from '../common/format';
import { Section } from '../common/Page';
import { parseRate, parseSize } from '../common/parse';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { Facts } from '../common/values';
import { useMe } from '../session/useSession';
import { NameInput } from '../users/NameInput';
import { QuotaForm, QuotaUse } from './Quota';
import { sealing } from './schemes';
import { changeVolume, useVolume } from './useVolumes';

export function SettingsTab() {
  const volume = useVolume();
  const me = useMe();
  const disk = volume.kind === 'block';
  return (
    <>
      <Section
        title="Settings"
        about="The scheme, the block size and the plaintext policy are changed under Advice."
        actions={
          volume.manages && (
            <>
              {disk && (
                <DialogButton label="Grow" title={`Grow ${volume.name}`}>
                  <GrowForm />
                </DialogButton>
              )}
              {!disk && me.administers && (
                <DialogButton label="Quota" title={`Quota of ${volume.name}`}>
                  <QuotaForm />
                </DialogButton>
              )}
              <DialogButton label="Limit rewrites" title="Limit the speed of rewrites">
                <ThrottleForm />
              </DialogButton>
              {me.administers && (
                <DialogButton label="Transfer" title={`Give ${volume.name} to another user`}>
                  <TransferForm />
                </DialogButton>
              )}
            </>
          )
        }
      >
        <Facts
          of={{
            Size: volume.sizeBytes && bytes(volume.sizeBytes),
            Used: !disk && <QuotaUse />,
            Scheme: sealing(volume),
            'Write cache':
              disk &&
              (volume.writeBack
                ? 'Write-back: durable after a flush'
                : 'Write-through: durable when acknowledged'),
            'Plaintext policy': volume.plaintext,
            'Writer authentication': volume.writerAuthentication,
            'Rewrite limit': volume.rewriteBytesPerSecond ? rate(volume.rewriteBytesPerSecond) : 'None',
            Owner: volume.owner,
            Created: dateTime(volume.createdAt),
          }}
        />
      </Section>
      {volume.manages && (
        <Section
          title="Delete this volume"
          about="This cannot be undone. Its keys go at once, but stay in older backups and with anyone who was handed them."
          actions={<DeleteButton />}
        />
      )}
    </>
  );
}

function GrowForm() {
  const { name, sizeBytes = 0 } = useVolume();
  const form = useServerForm({
    initial: { sizeBytes: '' },
    send: (values) => changeVolume(name, { sizeBytes: parseSize('sizeBytes', values.sizeBytes) }),
    done: 'The disk has grown. Hosts see it after a rescan.',
  });
  return (
    <ServerForm form={form} submit="Grow">
      <TextInput
        label="New size"
        description={`Now ${bytes(sizeBytes)}. A disk never shrinks.`}
        data-autofocus
        {...form.input('sizeBytes')}
      />
    </ServerForm>
  );
}

function ThrottleForm() {
  const { name } = useVolume();
  const form = useServerForm({
    initial: { rewriteBytesPerSecond: '' },
    send: (values) =>
      changeVolume(name, {
        rewriteBytesPerSecond: parseRate('rewriteBytesPerSecond', values.rewriteBytesPerSecond),
      }),
    done: 'The limit is set.',
  });
  return (
    <ServerForm form={form} submit="Set the limit">
      <TextInput
        label="At most, each second"
        description="Such as 64 MiB, or 0 for no limit."
        data-autofocus
        {...form.input('rewriteBytesPerSecond')}
      />
    </ServerForm>
  );
}

function TransferForm() {
  const { name, owner } = useVolume();
  const form = useServerForm({
    initial: { owner: '' },
    send: (values) =>
      api.PUT('/api/v1/volumes/{name}/owner', { ...ofVolume(name), body: { owner: values.owner.trim() } }),
    mainField: 'owner',
    done: 'The volume has a new owner.',
  });
  return (
    <ServerForm form={form} submit="Transfer">
      <Text>{owner} will lose the owner’s rights. The grants that they made stay.</Text>
      <NameInput of="user" label="New owner" data-autofocus {...form.input('owner')} />
    </ServerForm>
  );
}

function DeleteButton() {
  const { name, kind } = useVolume();
  const navigate = useNavigate();
  return (
    <ConfirmButton
      label="Delete volume"
      look="danger"
      title={`Delete ${name}?`}
      typed={name}
      run={() => api.DELETE('/api/v1/volumes/{name}', { params: { path: { name }, query: { force: true } } })}
      done={`Deleted ${name}.`}
      then={() => navigate({ to: '/volumes' })}
    >
      {kind === 'block' ? 'Everything on this disk' : 'Every object in this bucket, with any old versions,'}{' '}
      will be lost for good.
    </ConfirmButton>
  );
}
