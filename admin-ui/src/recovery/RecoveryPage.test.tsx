import { screen, waitFor, within } from '@testing-library/react';
import user from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { openConsole, sessionOf } from '../testing/openConsole';

const ROLLED_BACK = { rolledBack: true, evidence: 'a gateway has seen a later state', incarnation: 1 };

test('a rollback is accepted only once the word is typed', async () => {
  const routes = {
    'GET /rollback': ROLLED_BACK,
    'POST /rollback/accept': () => Response.json((routes['GET /rollback'] = { rolledBack: false })),
  };
  openConsole('/recovery', routes);
  await user.click(await screen.findByText('Accept this state'));
  const dialog = within(screen.getByRole('dialog'));
  expect(dialog.getByRole('button', { name: 'Accept this state' })).toBeDisabled();
  await user.type(dialog.getByLabelText('Type accept to confirm'), 'accept{Enter}');
  await waitFor(() => expect(screen.queryByText('The database was rolled back')).toBeNull());
});

test('an auditor sees the evidence and the failure, and can change nothing', async () => {
  openConsole('/recovery', {
    'GET /auth/session': sessionOf('ida', 'auditor'),
    'GET /rollback': ROLLED_BACK,
    'GET /checkpoint-status': { everySeconds: 3600, keep: 2, pending: true, problem: 'the backend is full' },
  });
  await screen.findByText(/a gateway has seen a later state/);
  await screen.findByText('the backend is full');
  expect(screen.queryByText(/^(Accept this state|Take one now|Save the recovery kit)$/)).toBeNull();
});
