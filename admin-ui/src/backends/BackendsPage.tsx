import { Badge, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { LIVE_MILLIS } from '../api/queryClient';
import type { BackendDetails } from '../api/types';
import { DataTable } from '../common/DataTable';
import { DialogButton } from '../common/DialogButton';
import { Empty } from '../common/Empty';
import { counted } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Page, Section } from '../common/Page';
import { Verbatim } from '../common/values';
import { GarbageCard } from '../garbage/GarbageCard';
import { ScrubSchedule } from '../scrubs/ScrubSchedule';
import { useMe } from '../session/useSession';
import { AddBackendForm, BackendActions } from './BackendActions';
import { Capacity } from './Capacity';
import { Copies } from './Copies';

function useBackends() {
  return useQuery({
    queryKey: ['backends'],
    queryFn: () => body(api.GET('/api/v1/backends')),
    refetchInterval: ({ state }) =>
      state.data?.some((backend) => backend.state !== 'complete') ? 1000 : LIVE_MILLIS,
  });
}

export function BackendsPage() {
  const me = useMe();
  const backends = useBackends();
  return (
    <Page
      title="Backends"
      about="Where sealed data is kept. With several, each holds all of it, and they mend one another."
      actions={
        me.administers && (
          <DialogButton label="Add backend" title="Add a backend" look="primary" size="lg">
            <AddBackendForm />
          </DialogButton>
        )
      }
    >
      <Section>
        <Loaded query={backends}>
          {(rows) => (
            <DataTable
              label="Backends"
              rows={rows}
              keyOf={(backend) => backend.id}
              empty={<Empty title="No backends yet">The first is the one that a gateway starts with.</Empty>}
              columns={[
                { title: 'No.', cell: (backend) => backend.id },
                { title: 'Place', cell: (backend) => <Place {...backend} /> },
                { title: 'State', cell: (backend) => <State {...backend} />, width: '10rem' },
              ]}
              actions={me.administers && ((backend) => <BackendActions backend={backend} of={rows.length} />)}
            />
          )}
        </Loaded>
      </Section>
      <Copies backends={backends.data?.length ?? 0} />
      <ScrubSchedule />
      <GarbageCard />
    </Page>
  );
}

function Place(backend: BackendDetails) {
  const problem = backend.problem ?? backend.copyProblem;
  return (
    <>
      <Verbatim>{backend.url}</Verbatim>
      <Text component="div" size="xs" c="dimmed">
        <Capacity {...backend} />
      </Text>
      {problem && (
        <Text size="xs" c="var(--mantine-color-error)" className="verbatim">
          {problem}
        </Text>
      )}
    </>
  );
}

function State({ state, problem, missingBlobs }: BackendDetails) {
  return (
    <>
      {problem && <Badge color="red">Needs attention</Badge>}
      {!problem && state === 'complete' && <Badge>Complete</Badge>}
      {!problem && state !== 'complete' && (
        <Badge color="blue">{state === 'filling' ? 'Filling' : 'Catching up'}</Badge>
      )}
      {missingBlobs > 0 && (
        <Text size="xs" c="dimmed">
          {counted(missingBlobs, 'blob')} to copy
        </Text>
      )}
    </>
  );
}
