import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { ConfirmButton } from '../common/ConfirmButton';
import { DataTable } from '../common/DataTable';
import { Section } from '../common/Page';
import { Time } from '../common/values';
import { useMe } from '../session/useSession';

const CAUSES = { created: 'First start', recovered: 'Recovery', accepted: 'Accepted rollback' };

/** Shown only once there has been more than one. */
export function Incarnations() {
  const me = useMe();
  const rows = useQuery({
    queryKey: ['incarnations'],
    queryFn: () => body(api.GET('/api/v1/incarnations')),
  }).data;
  if (!rows || rows.length < 2) return null;
  return (
    <Section
      title="Incarnations"
      about="Nothing that an earlier one wrote is deleted until it is released."
      actions={
        me.administers &&
        rows.some((row) => row.preserved) && (
          <ConfirmButton
            label="Release earlier ones"
            title="Release earlier incarnations"
            typed="release"
            run={() => api.POST('/api/v1/incarnations/release')}
            done="Garbage collection will free what only they needed."
          >
            Their checkpoints, and the writes that were lost with them, are deleted for good.
          </ConfirmButton>
        )
      }
    >
      <DataTable
        label="Incarnations"
        rows={rows}
        keyOf={(row) => row.number}
        empty={null}
        columns={[
          { title: 'No.', cell: (row) => row.number },
          { title: 'Began with', cell: (row) => CAUSES[row.cause] },
          { title: 'Began', cell: (row) => <Time at={row.beganAt} /> },
          { title: 'Its garbage', cell: (row) => (row.preserved ? 'Preserved' : 'Collected') },
        ]}
      />
    </Section>
  );
}
