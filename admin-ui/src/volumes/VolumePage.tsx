import { Badge, Group } from '@mantine/core';
import { Link, Outlet, useParams } from '@tanstack/react-router';
import type { VolumeDetails } from '../api/types';
import { bytes } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Page } from '../common/Page';
import { isFull } from './Quota';
import { sealing } from './schemes';
import { useVolumeNamed, VolumeContext } from './useVolumes';

export function VolumePage() {
  const { name } = useParams({ from: '/shell/volumes/$name' });
  const query = useVolumeNamed(name);
  return (
    <Page title={name} about={query.data && <Traits volume={query.data} />}>
      <Loaded query={query}>
        {(volume) => (
          <VolumeContext value={volume}>
            <nav className="tab-links" aria-label="Volume">
              {tabsOf(volume).map(([label, to]) => (
                <Link
                  key={to}
                  to={to}
                  params={{ name }}
                  activeOptions={{ exact: true, includeSearch: false }}
                >
                  {label}
                </Link>
              ))}
            </nav>
            <Outlet />
          </VolumeContext>
        )}
      </Loaded>
    </Page>
  );
}

function tabsOf({ kind, access, endToEnd }: VolumeDetails) {
  const reachesData = access !== 'view';
  return (
    [
      ['Workload', '/volumes/$name', true],
      ['Advice', '/volumes/$name/advice', true],
      ['Objects', '/volumes/$name/objects', kind === 'object' && reachesData],
      ['Hosts and snapshots', '/volumes/$name/disk', kind === 'block'],
      ['Access', '/volumes/$name/access', true],
      ['Bucket', '/volumes/$name/bucket', kind === 'object'],
      ['Connect', '/volumes/$name/connect', reachesData],
      ['Scrub', '/volumes/$name/scrub', !endToEnd],
      ['Settings', '/volumes/$name/settings', true],
    ] as const
  ).filter(([, , shown]) => shown);
}

function Traits({ volume }: { volume: VolumeDetails }) {
  return (
    <Group gap="xs">
      {volume.sizeBytes ? `iSCSI disk of ${bytes(volume.sizeBytes)}` : 'S3 bucket'} · {sealing(volume)} ·
      owned by {volume.owner}
      {!!volume.publicThrough?.length && <Badge color="red">Public</Badge>}
      {isFull(volume) && <Badge color="yellow">Quota reached</Badge>}
      {volume.endToEnd && <Badge color="gray">End-to-end</Badge>}
      {volume.access === 'read' && <Badge color="gray">Read-only for you</Badge>}
      {volume.rewrite && volume.rewrite.state !== 'done' && <Badge color="blue">Rewriting</Badge>}
    </Group>
  );
}
