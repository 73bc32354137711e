import { screen, waitFor, within } from '@testing-library/react';
import user from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { openConsole, problem, volume } from '../testing/openConsole';

test('a revoke makes a new key unless told otherwise, and its warning outlasts the row', async () => {
  const routes = {
    'GET /volumes/files': volume('files'),
    'GET /volumes/files/grants': [{ volume: 'files', user: 'ada', access: 'read', gatewayOnly: true }],
    'DELETE /volumes/files/grants/users/ada': () => {
      routes['GET /volumes/files/grants'] = [];
      return problem(503, 'A write may yet land.')();
    },
  };
  const { requests } = openConsole('/volumes/files/access', routes);
  await user.click(await screen.findByLabelText('Revoke ada'));
  await user.click(within(await screen.findByRole('dialog')).getByText('Revoke'));

  await screen.findByText('No grants');
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  expect(screen.getByText('A write may yet land.')).toBeVisible();
  expect(requests.find((request) => request.method === 'DELETE').url).toContain('mode=lazy');
});
