import { Alert, Badge, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { api, body, ofVolume } from '../api/client';
import type { Grant } from '../api/types';
import { DataTable } from '../common/DataTable';
import { DialogButton } from '../common/DialogButton';
import { Empty } from '../common/Empty';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Page';
import { Paged } from '../common/Paged';
import { Time, Verbatim } from '../common/values';
import { useVolume } from '../volumes/useVolumes';
import { GrantForm } from './GrantForm';
import { RevokeForm } from './RevokeForm';

function granteeOf(grant: Grant) {
  return grant.user ?? grant.group ?? '';
}

export function Grants() {
  const { name, owner, manages, endToEnd, publicThrough } = useVolume();
  const grants = useQuery({
    queryKey: ['grants', name],
    queryFn: () => body(api.GET('/api/v1/volumes/{name}/grants', ofVolume(name))),
  });
  const changeable = manages && !endToEnd;
  return (
    <Section
      title="Grants"
      about={
        endToEnd
          ? 'Its owner grants and revokes from the command line, with their own key.'
          : `Who may use it, besides its owner ${owner} and the administrators.`
      }
      actions={
        changeable && (
          <DialogButton label="Grant access" look="primary" title={`Grant access to ${name}`}>
            <GrantForm />
          </DialogButton>
        )
      }
    >
      {!!publicThrough?.length && (
        <Alert color="red" role="note">
          This bucket is public, so people with no grant get in too. That is set under Bucket.
        </Alert>
      )}
      <Loaded query={grants}>
        {(rows) => (
          <Paged rows={rows} size={20}>
            {(page) => (
              <DataTable
                label="Grants"
                rows={page}
                keyOf={(grant) => JSON.stringify([grant.user, grant.group, grant.file])}
                empty={<Empty title="No grants" />}
                columns={[
                  {
                    title: 'Who',
                    cell: (grant) => (
                      <Group gap="xs">
                        <Verbatim>{granteeOf(grant)}</Verbatim>
                        {grant.group && <Badge color="gray">Group</Badge>}
                      </Group>
                    ),
                  },
                  {
                    title: 'May',
                    cell: (grant) => (
                      <>
                        {grant.access === 'write' ? 'Read and write' : 'Read'}
                        {grant.gatewayOnly && (
                          <Text span c="dimmed">
                            , through gateways only
                          </Text>
                        )}
                      </>
                    ),
                  },
                  {
                    title: 'What',
                    cell: (grant) => (grant.file ? <Verbatim>{grant.file}</Verbatim> : 'The whole volume'),
                  },
                  {
                    title: 'Granted',
                    cell: (grant) => (
                      <>
                        <Time at={grant.grantedAt} /> by {grant.grantedBy}
                      </>
                    ),
                    optional: true,
                  },
                ]}
                actions={
                  changeable &&
                  ((grant) => (
                    <DialogButton
                      label="Revoke"
                      subject={granteeOf(grant)}
                      look="row"
                      size="lg"
                      title={`Revoke the grant to ${granteeOf(grant)}?`}
                    >
                      <RevokeForm grant={grant} />
                    </DialogButton>
                  ))
                }
              />
            )}
          </Paged>
        )}
      </Loaded>
    </Section>
  );
}
