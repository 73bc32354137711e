import { Checkbox, Text } from '@mantine/core';
import { api } from '../api/client';
import type { ListedVersion } from '../api/types';
import { ActionButton } from '../common/ActionButton';
import { ConfirmButton } from '../common/ConfirmButton';
import { DialogButton } from '../common/DialogButton';
import { dateTime, visible } from '../common/format';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { Verbatim } from '../common/values';
import { LinkButton } from '../links/LinkButton';
import { useVolume } from '../volumes/useVolumes';
import { retentionOf } from './retention';
import { download } from './useObjects';

export function VersionActions({ version }: { version: ListedVersion }) {
  const { name, writes, versioning } = useVolume();
  const { key, versionId, deleteMarker, latest } = version;
  const row = { subject: `version ${versionId} of ${visible(key)}`, look: 'row' } as const;
  return (
    <>
      {writes && !deleteMarker && !latest && (
        <ConfirmButton
          {...row}
          label="Restore"
          title="Restore this version?"
          harmless={versioning === 'enabled'}
          run={() =>
            api.POST('/api/v1/volumes/{name}/object/restore', {
              params: { path: { name }, query: { key, versionId } },
            })
          }
          done={`Restored ${visible(key)}.`}
        >
          A copy of <Named version={version} /> becomes the current version.{' '}
          {versioning === 'enabled'
            ? 'All other versions stay.'
            : 'Versioning is suspended, so it replaces any null version, for good.'}
        </ConfirmButton>
      )}
      {!deleteMarker && (
        <>
          <ActionButton
            {...row}
            label="Download"
            run={() => download(name, key, version.sizeBytes, versionId)}
          />
          <LinkButton volume={name} file={key} versionId={versionId} subject={row.subject} />
        </>
      )}
      {writes && (
        <DialogButton
          {...row}
          label={deleteMarker ? 'Remove' : 'Delete'}
          title={deleteMarker ? 'Remove this delete marker?' : 'Delete this version for good?'}
        >
          <DeleteForm version={version} />
        </DialogButton>
      )}
    </>
  );
}

function Named({ version }: { version: ListedVersion }) {
  return (
    <>
      <b>
        <Verbatim>{version.key}</Verbatim>
      </b>{' '}
      as of {dateTime(version.modifiedAt)}
    </>
  );
}

function DeleteForm({ version }: { version: ListedVersion }) {
  const { name, manages } = useVolume();
  const { key, versionId, deleteMarker, latest, legalHold } = version;
  const form = useServerForm({
    initial: { bypassGovernance: false },
    send: (values) =>
      api.DELETE('/api/v1/volumes/{name}/object', {
        params: { path: { name }, query: { key, versionId, ...values } },
      }),
    done: deleteMarker ? 'The delete marker is removed.' : 'The version is deleted.',
  });
  const retention = retentionOf(version);
  return (
    <ServerForm
      form={form}
      submit={deleteMarker ? 'Remove' : 'Delete for good'}
      danger={!deleteMarker}
      disabled={legalHold || (!!retention && !form.values.bypassGovernance)}
    >
      <Text>
        {deleteMarker ? (
          'No content is lost.'
        ) : (
          <>
            <Named version={version} /> will be lost for good.
          </>
        )}
        {latest && ' The version before it, if there is one, becomes current.'}
      </Text>
      {legalHold && (
        <Text fw={500}>It is under a legal hold, which the owner must first lift with an S3 client.</Text>
      )}
      {retention && <Text fw={500}>It is retained {retention.words}.</Text>}
      {retention?.mode === 'governance' && manages && !legalHold && (
        <Checkbox label="Override the retention" {...form.input('bypassGovernance', { type: 'checkbox' })} />
      )}
    </ServerForm>
  );
}
