import { screen, waitFor } from '@testing-library/react';
import user from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { openConsole, volume } from '../testing/openConsole';

const OBJECT = { key: 'a', sizeBytes: 1, modifiedAt: '2026-01-01T00:00:00Z' };

test.each([
  ['off', /^\s*will be lost for good/],
  ['enabled', /hidden by a delete marker. Its versions stay/],
  ['suspended', /null version, if it has one, will be lost/],
])('with versioning %s, a deletion says what it does', async (versioning, words) => {
  openConsole('/volumes/files/objects', {
    'GET /volumes/files': volume('files', { versioning }),
    'GET /volumes/files/objects': { folders: [], objects: [OBJECT] },
  });
  await user.click(await screen.findByLabelText('Delete a'));
  expect(await screen.findByText(words)).toBeInTheDocument();
});

test('a governance retention is overridden only when that is asked for', async () => {
  const { requests } = openConsole('/volumes/files/objects?key=a', {
    'GET /volumes/files': volume('files', { versioning: 'enabled' }),
    'GET /volumes/files/versions': {
      folders: [],
      versions: [
        { ...OBJECT, versionId: '1f', retentionMode: 'governance', retainedUntil: '2999-01-01T00:00:00Z' },
      ],
    },
  });
  await user.click(await screen.findByLabelText('Delete version 1f of a'));
  expect((await screen.findByText('Delete for good')).closest('button')).toBeDisabled();
  await user.click(screen.getByLabelText('Override the retention'));
  await user.click(screen.getByText('Delete for good'));
  await waitFor(() =>
    expect(requests.find(({ method }) => method === 'DELETE')?.url).toContain(
      '?key=a&versionId=1f&bypassGovernance=true',
    ),
  );
});
