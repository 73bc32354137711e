import { Badge, Group } from '@mantine/core';
import type { VolumeDetails } from '../api/types';
import { DataTable } from '../common/DataTable';
import { Empty } from '../common/Empty';
import { ChoiceFilter, matches, oneOf, SearchFilter } from '../common/filters';
import { bytes, count } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Page, Section } from '../common/Page';
import { Paged } from '../common/Paged';
import { VolumeLink } from '../common/TextLink';
import { useUrlState } from '../common/useUrlState';
import { Time, Verbatim } from '../common/values';
import { useOverview } from '../overview/useOverview';
import { useMe } from '../session/useSession';
import { NewVolumeButton } from './NewVolumeButton';
import { sealing } from './schemes';
import { useVolumes } from './useVolumes';

const KINDS = { all: 'All', object: 'Buckets', block: 'Disks' };

export function VolumesPage() {
  const me = useMe();
  const [search] = useUrlState();
  const kind = oneOf(KINDS, search.kind, 'all');
  const mayCreate = me.administers || me.canCreateVolumes;
  return (
    <Page
      title="Volumes"
      about="S3 buckets and iSCSI disks, each sealed under a key of its own."
      actions={mayCreate && <NewVolumeButton look="primary" />}
    >
      <Section>
        <Group justify="space-between">
          <SearchFilter label="Search by name, owner or scheme" />
          <ChoiceFilter name="kind" label="Kind" value={kind} choices={KINDS} />
        </Group>
        <Loaded query={useVolumes()}>
          {(volumes) =>
            volumes.length === 0 ? (
              <Empty title="No volumes yet">
                {mayCreate
                  ? 'Create one here, or make a bucket with any S3 client.'
                  : 'None has been shared with you.'}
              </Empty>
            ) : (
              <Paged
                rows={volumes.filter(
                  (each) =>
                    (kind === 'all' || each.kind === kind) &&
                    matches(search.q, each.name, each.owner, each.scheme),
                )}
              >
                {(page) => <VolumeTable volumes={page} />}
              </Paged>
            )
          }
        </Loaded>
      </Section>
    </Page>
  );
}

function VolumeTable({ volumes }: { volumes: VolumeDetails[] }) {
  const uses = new Map(useOverview().data?.use.map((use) => [use.volume, use]));
  const stored = ({ name, sizeBytes, usedBytes = 0, quotaBytes }: VolumeDetails) => {
    if (quotaBytes) return `${bytes(usedBytes)} of ${bytes(quotaBytes)}`;
    const use = uses.get(name);
    return (use ? bytes(use.logicalBytes) : '…') + (sizeBytes ? ` of ${bytes(sizeBytes)}` : '');
  };
  const objects = ({ name }: VolumeDetails) => {
    const number = uses.get(name)?.objects;
    return number === undefined ? '–' : count(number);
  };
  return (
    <DataTable
      label="Volumes"
      rows={volumes}
      keyOf={(volume) => volume.name}
      empty={<Empty title="No volume matches" />}
      columns={[
        {
          title: 'Name',
          cell: (volume) => (
            <Group gap="xs" className="verbatim">
              <VolumeLink name={volume.name} />
              {!!volume.publicThrough?.length && <Badge color="red">Public</Badge>}
              {volume.endToEnd && <Badge color="gray">End-to-end</Badge>}
              {volume.loggedIn && <Badge>Host logged in</Badge>}
              {volume.rewrite && volume.rewrite.state !== 'done' && <Badge color="blue">Rewriting</Badge>}
            </Group>
          ),
        },
        { title: 'Kind', cell: (volume) => (volume.kind === 'block' ? 'Disk' : 'Bucket') },
        { title: 'Scheme', cell: sealing },
        { title: 'Stored', cell: stored, numeric: true },
        { title: 'Objects', cell: objects, numeric: true, optional: true },
        { title: 'Owner', cell: (volume) => <Verbatim>{volume.owner}</Verbatim>, optional: true },
        { title: 'Created', cell: (volume) => <Time at={volume.createdAt} />, optional: true },
      ]}
    />
  );
}
