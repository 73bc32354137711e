import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { GrantForm } from '../access/GrantForm';
import { api } from '../api/client';
import type { ListedObject, ObjectPage } from '../api/types';
import { ActionButton } from '../common/ActionButton';
import { ConfirmButton } from '../common/ConfirmButton';
import { DataTable } from '../common/DataTable';
import { buttonProps, DialogButton } from '../common/DialogButton';
import { bytes, visible } from '../common/format';
import { useUrlState } from '../common/useUrlState';
import { Time, Verbatim } from '../common/values';
import { LinkButton } from '../links/LinkButton';
import { useVolume } from '../volumes/useVolumes';
import { EntryName } from './names';
import { download } from './useObjects';

interface Row {
  key: string;
  object?: ListedObject;
}

export function ObjectTable({ page, folder, empty }: { page: ObjectPage; folder: string; empty: ReactNode }) {
  const { endToEnd } = useVolume();
  const rows: Row[] = [
    ...page.folders.map((key) => ({ key })),
    ...page.objects.map((object) => ({ key: object.key, object })),
  ];
  return (
    <DataTable
      label="Objects"
      rows={rows}
      keyOf={(row) => row.key}
      empty={empty}
      columns={[
        {
          title: 'Name',
          cell: ({ key, object }) => <EntryName entry={key} isFolder={!object} folder={folder} />,
        },
        { title: 'Size', cell: ({ object }) => object && bytes(object.sizeBytes), numeric: true },
        {
          title: 'Modified',
          cell: ({ object }) => object && <Time at={object.modifiedAt} />,
          numeric: true,
          optional: true,
        },
      ]}
      actions={!endToEnd && (({ object }) => object && <ObjectActions object={object} />)}
    />
  );
}

const DELETION: Record<string, string> = {
  off: 'will be lost for good.',
  enabled:
    'will be hidden by a delete marker. Its versions stay and still take space: restore or delete them under All versions.',
  suspended:
    'will be hidden by a delete marker. Versioning is suspended, so its null version, if it has one, will be lost for good. Its other versions stay.',
};

function ObjectActions({ object: { key, sizeBytes } }: { object: ListedObject }) {
  const { name, manages, writes, versioning = 'off' } = useVolume();
  const [, change] = useUrlState();
  const row = { subject: visible(key), look: 'row' } as const;
  return (
    <>
      <ActionButton {...row} label="Download" run={() => download(name, key, sizeBytes)} />
      {versioning !== 'off' && (
        <Button
          {...buttonProps({ ...row, label: 'Versions' })}
          onClick={() => change({ key }, { newEntry: true })}
        />
      )}
      <LinkButton volume={name} file={key} subject={row.subject} />
      {manages && (
        <DialogButton {...row} label="Share" title={`Share ${row.subject}`}>
          <GrantForm file={key} />
        </DialogButton>
      )}
      {writes && (
        <ConfirmButton
          {...row}
          label="Delete"
          title="Delete this object?"
          run={() =>
            api.DELETE('/api/v1/volumes/{name}/object', { params: { path: { name }, query: { key } } })
          }
          done={`Deleted ${row.subject}.`}
        >
          <b>
            <Verbatim>{key}</Verbatim>
          </b>{' '}
          {DELETION[versioning]}
        </ConfirmButton>
      )}
    </>
  );
}
