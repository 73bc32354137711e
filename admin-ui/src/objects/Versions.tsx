import { Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ListedVersion } from '../api/types';
import { DataTable, type Column } from '../common/DataTable';
import { bytes } from '../common/format';
import { Loaded } from '../common/Loaded';
import { CursorButtons } from '../common/Paged';
import { useUrlState } from '../common/useUrlState';
import { Time } from '../common/values';
import { useVolume } from '../volumes/useVolumes';
import { EntryName } from './names';
import { retentionOf } from './retention';
import { useVersions } from './useObjects';
import { VersionActions } from './VersionActions';

interface Row {
  key: string;
  version?: ListedVersion;
}

interface Props {
  of: { key: string } | { prefix: string };
  /** Without it the rows have no names, being all of one object. */
  folder?: string;
  empty: ReactNode;
}

const COLUMNS: Column<Row>[] = [
  { title: 'Version', cell: ({ version }) => version && <Standing version={version} /> },
  {
    title: 'Size',
    cell: ({ version }) => version && !version.deleteMarker && bytes(version.sizeBytes),
    numeric: true,
  },
  {
    title: 'Made',
    cell: ({ version }) => version && <Time at={version.modifiedAt} />,
    numeric: true,
    optional: true,
  },
];

export function Versions({ of, folder, empty }: Props) {
  const { name, endToEnd } = useVolume();
  const [{ after }] = useUrlState();
  const names: Column<Row>[] =
    folder === undefined
      ? []
      : [
          {
            title: 'Name',
            cell: ({ key, version }) => <EntryName entry={key} isFolder={!version} folder={folder} />,
          },
        ];
  return (
    <Loaded query={useVersions(name, { ...of, after })}>
      {(page) => (
        <>
          <DataTable<Row>
            label="Versions"
            rows={[
              ...page.folders.map((key) => ({ key })),
              ...page.versions.map((version) => ({ key: version.key, version })),
            ]}
            keyOf={({ key, version }) => `${version?.versionId ?? ''} ${key}`}
            empty={empty}
            columns={[...names, ...COLUMNS]}
            actions={!endToEnd && (({ version }) => version && <VersionActions version={version} />)}
          />
          <CursorButtons cursor="after" next={page.next} />
        </>
      )}
    </Loaded>
  );
}

function Standing({ version }: { version: ListedVersion }) {
  const retention = retentionOf(version);
  return (
    <>
      <Group gap={6}>
        <Text ff="monospace" size="xs">
          {version.versionId}
        </Text>
        {version.latest && !version.deleteMarker && <Badge>Current</Badge>}
        {version.deleteMarker && (
          <Badge color="gray">{version.latest ? 'Deleted' : 'Old delete marker'}</Badge>
        )}
        {version.legalHold && <Badge color="yellow">Legal hold</Badge>}
      </Group>
      {version.versionId === 'null' && (
        <Text c="dimmed" size="xs">
          Made while versioning was off or suspended
        </Text>
      )}
      {retention && (
        <Text c="dimmed" size="xs">
          Retained {retention.words}
        </Text>
      )}
    </>
  );
}
