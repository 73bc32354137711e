import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import type { ShareLink } from '../api/types';
import { ConfirmButton } from '../common/ConfirmButton';
import { DataTable, type Column } from '../common/DataTable';
import { Empty } from '../common/Empty';
import { visible } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Page';
import { Paged } from '../common/Paged';
import { Time, Verbatim } from '../common/values';
import { useMe } from '../session/useSession';

const OBJECT: Column<ShareLink> = {
  title: 'Object',
  cell: ({ key, versionId }) => (
    <>
      <Verbatim>{key}</Verbatim>
      {versionId && (
        <Text c="dimmed" size="xs">
          Version {versionId}
        </Text>
      )}
    </>
  ),
};
const VOLUME: Column<ShareLink> = { title: 'Volume', cell: (link) => link.volume };
const LIFE: Column<ShareLink>[] = [
  {
    title: 'Made',
    cell: (link) => (
      <>
        <Time at={link.createdAt} /> by {link.createdBy}
      </>
    ),
  },
  { title: 'Expires', cell: (link) => <Time at={link.expiresAt} /> },
];

/** Those of one volume, or of all. */
export function ShareLinks({ volume }: { volume?: string }) {
  const me = useMe();
  const links = useQuery({
    queryKey: ['share-links', volume],
    queryFn: () => body(api.GET('/api/v1/share-links', { params: { query: { volume } } })),
  });
  return (
    <Section
      title="Share links"
      about={`Addresses that download one object with no login.${me.seesAll ? '' : ' You see your own, and all on volumes that you own.'}`}
    >
      <Loaded query={links}>
        {(rows) => (
          <Paged rows={rows} size={20} parameter="links">
            {(page) => (
              <DataTable
                label="Share links"
                rows={page}
                keyOf={(link) => link.id}
                empty={<Empty title="No share links" />}
                columns={volume ? [OBJECT, ...LIFE] : [OBJECT, VOLUME, ...LIFE]}
                actions={me.role !== 'auditor' && ((link) => <RevokeButton link={link} />)}
              />
            )}
          </Paged>
        )}
      </Loaded>
    </Section>
  );
}

function RevokeButton({ link: { id, key } }: { link: ShareLink }) {
  return (
    <ConfirmButton
      label="Revoke"
      subject={`the link to ${visible(key)}`}
      look="row"
      title="Revoke this link?"
      run={() => api.DELETE('/api/v1/share-links/{id}', { params: { path: { id } } })}
      done="The link is revoked at every gateway."
    >
      It stops working at once, and a download under way is cut off. What was downloaded stays with whoever
      has it.
    </ConfirmButton>
  );
}
