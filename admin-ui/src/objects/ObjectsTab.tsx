import { Alert, Box, Breadcrumbs, Button, Code, FileButton, Group, TextInput } from '@mantine/core';
import { MagnifyingGlassIcon, UploadSimpleIcon } from '@phosphor-icons/react';
import { useRef, type DragEvent, type ReactNode } from 'react';
import { ApiError } from '../api/client';
import { DialogButton } from '../common/DialogButton';
import { visible } from '../common/format';
import { Empty } from '../common/Empty';
import { ChoiceFilter, oneOf, SearchInput } from '../common/filters';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Page';
import { CursorButtons } from '../common/Paged';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { useUrlState } from '../common/useUrlState';
import { useVolume } from '../volumes/useVolumes';
import { FolderLink } from './names';
import { ObjectTable } from './ObjectTable';
import { uploads } from './uploads';
import { useObjects } from './useObjects';
import { Versions } from './Versions';

const VIEWS = { current: 'Current', versions: 'All versions' };

export function ObjectsTab() {
  const [{ key }, change] = useUrlState();
  if (!key) return <Browser />;
  return (
    <Section
      title={`Versions of ${visible(key)}`}
      about="The newest first."
      actions={
        <Button variant="default" onClick={() => change({ key: undefined }, { newEntry: true })}>
          Back to the folder
        </Button>
      }
    >
      <Versions of={{ key }} empty={<Empty title="This object has no versions" />} />
    </Section>
  );
}

function Browser() {
  const volume = useVolume();
  const [search, change] = useUrlState();
  const prefix = search.prefix ?? '';
  const folder = prefix.slice(0, prefix.lastIndexOf('/') + 1);
  const uploadable = volume.writes && !volume.endToEnd;
  const view = oneOf(VIEWS, search.show, 'current');
  const forgetChoice = useRef<() => void>(null);
  const upload = (files: File[]) => {
    uploads.add(volume.name, folder, files);
    forgetChoice.current?.();
  };
  const onDrop = (event: DragEvent) => {
    event.preventDefault();
    if (uploadable) upload([...event.dataTransfer.files]);
  };

  const empty =
    prefix === folder ? (
      <Empty title="Nothing here yet">{uploadable && 'Upload files, or drop them here.'}</Empty>
    ) : (
      <Empty title="No name starts with that" />
    );

  return (
    <div onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <Section>
        {volume.endToEnd && (
          <Alert color="gray" role="note">
            No server has this volume’s keys, so its objects can only be listed here. Use{' '}
            <Code>sealgate direct</Code> for the rest.
          </Alert>
        )}
        <Trail volume={volume.name} folder={folder} />
        <Group justify="space-between">
          <SearchInput
            aria-label="Names that start with"
            placeholder="Names that start with"
            leftSection={<MagnifyingGlassIcon aria-hidden />}
            flex="1 1 12rem"
            maw={360}
            value={prefix.slice(folder.length)}
            onSearch={(text) => change({ prefix: folder + text })}
          />
          {(view === 'versions' || ['enabled', 'suspended'].includes(volume.versioning ?? '')) && (
            <Box mr="auto">
              <ChoiceFilter name="show" label="Show" value={view} choices={VIEWS} />
            </Box>
          )}
          {uploadable && (
            <Group gap="xs">
              <DialogButton label="New folder" title="New folder">
                <FolderForm open={(name) => change({ prefix: `${folder}${name}/` }, { newEntry: true })} />
              </DialogButton>
              <FileButton multiple onChange={upload} resetRef={forgetChoice}>
                {(props) => (
                  <Button {...props} leftSection={<UploadSimpleIcon aria-hidden />}>
                    Upload
                  </Button>
                )}
              </FileButton>
            </Group>
          )}
        </Group>
        {view === 'versions' ? (
          <Versions of={{ prefix }} folder={folder} empty={empty} />
        ) : (
          <Objects prefix={prefix} folder={folder} empty={empty} />
        )}
      </Section>
    </div>
  );
}

function Objects({ prefix, folder, empty }: { prefix: string; folder: string; empty: ReactNode }) {
  const [{ after }] = useUrlState();
  return (
    <Loaded query={useObjects(useVolume().name, prefix, after)}>
      {(page) => (
        <>
          <ObjectTable page={page} folder={folder} empty={empty} />
          <CursorButtons cursor="after" next={page.next} />
        </>
      )}
    </Loaded>
  );
}

function Trail({ volume, folder }: { volume: string; folder: string }) {
  const names = folder.split('/').slice(0, -1);
  return (
    <nav aria-label="Folder">
      <Breadcrumbs separatorMargin={6} style={{ flexWrap: 'wrap', rowGap: 6 }}>
        <FolderLink prefix="" name={volume} />
        {names.map((name, depth) => (
          <FolderLink key={depth} prefix={`${names.slice(0, depth + 1).join('/')}/`} name={name} />
        ))}
      </Breadcrumbs>
    </nav>
  );
}

function FolderForm({ open }: { open: (name: string) => void }) {
  const form = useServerForm({
    initial: { name: '' },
    send: ({ name }) => {
      const trimmed = name.trim().replace(/^\/+|\/+$/g, '');
      return trimmed ? Promise.resolve(trimmed) : Promise.reject(new ApiError('Give a name.', 400, 'name'));
    },
    then: open,
  });
  return (
    <ServerForm form={form} submit="Open it">
      <TextInput
        label="Name"
        description="A folder exists for as long as it holds an object."
        data-autofocus
        {...form.input('name')}
      />
    </ServerForm>
  );
}
