import { Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { LIVE_MILLIS } from '../api/queryClient';
import type { GcKept, GcStatus } from '../api/types';
import { ActionButton } from '../common/ActionButton';
import { ConfirmButton } from '../common/ConfirmButton';
import { bytes, counted } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Page';
import { Facts, Time } from '../common/values';
import { useMe } from '../session/useSession';
import { GarbageSchedule } from './GarbageSchedule';

export function GarbageCard() {
  const me = useMe();
  const latest = useQuery({
    queryKey: ['gc'],
    queryFn: () => body(api.GET('/api/v1/gc')),
    refetchInterval: ({ state }) => (state.data?.state === 'running' ? 1000 : LIVE_MILLIS),
  });
  return (
    <Section
      title="Garbage collection"
      about="Ends abandoned uploads, compacts half-empty blobs, and deletes what nothing needs."
      actions={me.administers && <StartButtons />}
    >
      <Stack>
        <Loaded query={latest}>{(run) => <Latest {...run} />}</Loaded>
        <GarbageSchedule />
      </Stack>
    </Section>
  );
}

function StartButtons() {
  const start = (graceSeconds?: number) => body(api.POST('/api/v1/gc', { body: { graceSeconds } }));
  return (
    <Group gap="xs">
      <ActionButton label="Collect now" run={() => start()} done="The collection has begun." />
      <ConfirmButton
        label="Free all"
        look="danger"
        title="Free all garbage now"
        run={() => start(0)}
        done="The collection has begun."
      >
        This takes a checkpoint and drops all older ones, and then deletes without a grace period. No recovery
        can bring back what has been deleted or overwritten so far.
      </ConfirmButton>
    </Group>
  );
}

function Latest(run: GcStatus) {
  if (run.state === 'none') return <Text c="dimmed">No collection has run yet.</Text>;
  const progress = run.state === 'waiting' ? 'Waiting for a gateway' : `Now ${run.activity ?? 'running'}`;
  return (
    <>
      <Facts
        of={{
          'Last finished': <Time at={run.finishedAt} otherwise={progress} />,
          Freed: `${bytes(run.freedBytes)} in ${counted(run.freedBlobs, 'blob')}`,
          Found: [counted(run.endedUploads, 'abandoned upload'), counted(run.orphans, 'orphan')].join(', '),
          Compacted: [counted(run.movedObjects, 'object'), counted(run.compactedVolumes, 'disk')].join(', '),
          ...(run.kept && { Kept: reasons(run.kept) }),
        }}
      />
      {run.problem && (
        <Text size="sm" c="var(--mantine-color-error)" className="verbatim">
          {run.problem}
        </Text>
      )}
    </>
  );
}

function reasons(kept: GcKept) {
  const all = [
    [kept.openUploads, 'open upload', ''],
    [kept.blobsInGrace, 'blob', ' for the grace period'],
    [kept.blobsInCheckpoints, 'blob', ' for checkpoints'],
    [kept.blobsInSnapshots, 'blob', ' for snapshots'],
    [kept.blobsBeingRead, 'blob', ' for downloads'],
    [kept.incarnations, 'earlier incarnation', ''],
    [kept.damagedFiles, 'damaged file', ''],
  ] as const;
  const present = all.filter(([count]) => count > 0);
  return present.map(([count, noun, why]) => counted(count, noun) + why).join(', ') || 'No garbage';
}
