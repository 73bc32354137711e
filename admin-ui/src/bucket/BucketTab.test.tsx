import { screen, waitFor, within } from '@testing-library/react';
import user from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { openConsole, problem, volume } from '../testing/openConsole';
import { cautionsOf } from './cautions';

const PLAIN = {
  volume: 'files',
  publicThrough: [],
  versioning: 'off',
  acl: [],
  cors: [],
  lifecycle: [],
  tags: [],
};

/** Returns the bodies of the changes that were really made. */
function openBucket(bucket, outcome) {
  const made = [];
  openConsole('/volumes/files/bucket', {
    'GET /volumes/files': volume('files'),
    'GET /volumes/files/bucket': { ...PLAIN, ...bucket },
    'PATCH /volumes/files/bucket': async (request) => {
      if (typeof outcome === 'function') return outcome();
      if (!request.url.includes('dryRun=true')) made.push(await request.json());
      return Response.json({ ...PLAIN, ...bucket, ...outcome });
    },
  });
  return made;
}

test('a public policy is set only once confirmed, and editing it takes the confirmation back', async () => {
  const made = openBucket({}, { publicThrough: ['policy'] });
  await user.click(await screen.findByText('Add policy'));
  await user.type(await screen.findByLabelText('JSON'), 'a');
  await user.click(screen.getByText('Save'));
  await user.type(await screen.findByLabelText('Type files to confirm'), 'files');
  await user.type(screen.getByLabelText('JSON'), 'b');
  await user.click(screen.getByText('Save'));
  expect(await screen.findByText(/makes this bucket public/)).toBeInTheDocument();
  expect(screen.getByText('Save').closest('button')).toBeDisabled();
  expect(made).toEqual([]);

  await user.type(screen.getByLabelText('Type files to confirm'), 'files{Enter}');
  await waitFor(() => expect(made).toEqual([{ policy: 'ab' }]));
});

test('a refusal stands beside the policy, which stays as it was typed', async () => {
  openBucket({ policy: '{}', publicThrough: ['acl'] }, problem(400, 'No Statement.', 'policy'));
  expect(await screen.findByText('This bucket is public')).toBeVisible();
  await user.click(screen.getByText('Edit policy'));
  await user.click(await screen.findByText('Save'));
  const field = within(screen.getByRole('dialog')).getByLabelText('JSON');
  await waitFor(() => expect(field).toHaveAccessibleDescription(/No Statement/));
  expect(field).toHaveValue('{}');
});

test('editing a lifecycle rule keeps all else in it, and the other rules', async () => {
  const other = { id: 'other', enabled: true, expireAfterDays: 9 };
  const rule = {
    id: 'old',
    enabled: false,
    prefix: ' a',
    tags: [{ key: 'k', value: '' }],
    largerThanBytes: 1234567,
    smallerThanBytes: 2 ** 30,
    expireOn: '2090-01-31',
    noncurrentDays: 3,
    noncurrentKept: 2,
  };
  const made = openBucket({ lifecycle: [other, rule] }, {});
  await user.click(await screen.findByLabelText('Edit lifecycle rule 2'));
  await user.type(await screen.findByLabelText('Name'), 'er{Enter}');
  await waitFor(() => expect(made).toEqual([{ lifecycle: [other, { ...rule, id: 'older' }] }]));
});

const LOCKED = { objectLock: { mode: 'governance', days: 1 } };
const OPEN = { publicThrough: ['policy'], policy: 'a' };

test.each([
  [{}, { objectLock: {} }, /never be turned off/],
  [LOCKED, { objectLock: { mode: 'compliance', years: 2 } }, /^Nobody.* 2 years/],
  [OPEN, { ...OPEN, policy: 'b' }, /policy makes this bucket public/],
  [{}, { publicThrough: ['acl'] }, /ACL makes this bucket public/],
  [{ ownership: 'bucket-owner-enforced' }, {}, /public ACL of its own/],
  [{ publicAccessBlock: { ignorePublicAcls: true } }, {}, /public ACL of its own/],
  [{}, { lifecycle: [{ enabled: true, expireAfterDays: 1 }] }, /every object/],
  [{}, { lifecycle: [{ enabled: true, prefix: 'a', expireAfterDays: 1 }] }, /^$/],
  [LOCKED, { objectLock: {} }, /^$/],
  [OPEN, { ...OPEN, versioning: 'enabled' }, /^$/],
])('going from %j to %j calls for the caution %s', (before, after, words) => {
  expect(cautionsOf({ ...PLAIN, ...before }, { ...PLAIN, ...after }).join()).toMatch(words);
});
