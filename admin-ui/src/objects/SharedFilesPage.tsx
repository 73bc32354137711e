import { useQuery } from '@tanstack/react-query';
import { api, body } from '../api/client';
import { ActionButton } from '../common/ActionButton';
import { DataTable } from '../common/DataTable';
import { Empty } from '../common/Empty';
import { bytes, visible } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Page, Section } from '../common/Page';
import { Paged } from '../common/Paged';
import { Time, Verbatim } from '../common/values';
import { LinkButton } from '../links/LinkButton';
import { ShareLinks } from '../links/ShareLinks';
import { download } from './useObjects';

export function SharedFilesPage() {
  const files = useQuery({ queryKey: ['shared-files'], queryFn: () => body(api.GET('/api/v1/me/files')) });
  return (
    <Page title="Shared files" about="Single objects that you may read. Whole volumes are under Volumes.">
      <Section>
        <Loaded query={files}>
          {(rows) => (
            <Paged rows={rows}>
              {(page) => (
                <DataTable
                  label="Shared files"
                  rows={page}
                  keyOf={(file) => `${file.volume}/${file.key}`}
                  empty={<Empty title="No file has been shared with you" />}
                  columns={[
                    { title: 'File', cell: (file) => <Verbatim>{file.key}</Verbatim> },
                    { title: 'Volume', cell: (file) => file.volume },
                    {
                      title: 'Size',
                      cell: (file) => (file.sizeBytes === undefined ? 'Deleted' : bytes(file.sizeBytes)),
                      numeric: true,
                    },
                    {
                      title: 'Shared',
                      cell: (file) => (
                        <>
                          <Time at={file.grantedAt} /> by {file.grantedBy}
                        </>
                      ),
                      optional: true,
                    },
                  ]}
                  actions={({ volume, key, sizeBytes }) =>
                    sizeBytes !== undefined && (
                      <>
                        <ActionButton
                          label="Download"
                          subject={visible(key)}
                          look="row"
                          run={() => download(volume, key, sizeBytes)}
                        />
                        <LinkButton volume={volume} file={key} subject={visible(key)} />
                      </>
                    )
                  }
                />
              )}
            </Paged>
          )}
        </Loaded>
      </Section>
      <ShareLinks />
    </Page>
  );
}
