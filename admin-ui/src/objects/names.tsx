import { Group } from '@mantine/core';
import { FileIcon, FolderIcon } from '@phosphor-icons/react';
import { TextLink } from '../common/TextLink';
import { useUrlState } from '../common/useUrlState';
import { Verbatim } from '../common/values';

/** An object or a folder, as it is called within the folder that is open. */
export function EntryName({ entry, isFolder, folder }: { entry: string; isFolder: boolean; folder: string }) {
  return (
    <Group gap="xs" wrap="nowrap">
      {isFolder ? (
        <FolderIcon size={18} aria-hidden weight="duotone" style={{ flex: 'none' }} />
      ) : (
        <FileIcon size={18} aria-hidden style={{ flex: 'none' }} />
      )}
      {isFolder ? (
        <FolderLink prefix={entry} name={entry.slice(folder.length, -1)} />
      ) : (
        <Verbatim>{entry.slice(folder.length) || '(this folder’s marker)'}</Verbatim>
      )}
    </Group>
  );
}

export function FolderLink({ prefix, name }: { prefix: string; name: string }) {
  const [{ show }] = useUrlState();
  return (
    <TextLink to="." search={{ prefix, show }} activeOptions={{ exact: true }}>
      <Verbatim>{name.trim() ? name : `“${name}”`}</Verbatim>
    </TextLink>
  );
}
