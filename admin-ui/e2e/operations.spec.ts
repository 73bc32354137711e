import { spawn } from 'node:child_process';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { PASSWORD } from './deployment';
import {
  button,
  card,
  confirm,
  download,
  expect,
  expectAccessible,
  link,
  logIn,
  open,
  test,
} from './fixtures';

test.describe('operations', { tag: '@full' }, () => {
  test.beforeAll(({ gate }) => gate.createUser('operator', 'administrator'));

  test('a disk is created by keyboard, used, snapshotted, grown and deleted', async ({ page, gate }) => {
    await logIn(page, 'operator', '/volumes');
    await button(page, 'Create volume').press('Enter');
    await expect(page.getByRole('dialog').getByLabel('Name')).toBeFocused();
    await page.keyboard.type('scratch');
    for (const key of ['Tab', 'ArrowDown', 'Tab', 'Tab', 'Tab']) await page.keyboard.press(key);
    await page.keyboard.type('64 mib\n');
    const url = await page.getByRole('group', { name: 'For qemu and libiscsi' }).locator('pre').innerText();
    const printed = (await gate.sealgate('volume', 'show', 'scratch'))
      .split('\n')
      .filter((line) => line.startsWith('iscsiadm'));
    await expect(page.getByRole('group', { name: 'On Linux, as root' }).locator('pre')).toHaveText(
      printed.join('\n'),
    );

    const host = spawn('qemu-io', ['-f', 'raw', url], { stdio: ['pipe', 'ignore', 'inherit'] });
    try {
      host.stdin.write('write 0 1M\n');
      await link(page, 'Hosts and snapshots').click();
      await expect(card(page, 'Hosts')).toContainText(/iqn\.\S+\s*operator\s*Read and write/);
      expect(await gate.sealgate('volume', 'hosts', 'scratch')).toMatch(/iqn\.\S+ +operator +no/);
      const dialog = await open(page, 'Take a snapshot');
      await dialog.getByLabel('Name').fill('before');
      await confirm(dialog, 'Take it');
      await open(page, 'Restore before');
      await dialog.getByLabel('Type scratch to confirm').fill('scratch');
      await button(dialog, 'Restore').click();
      await expect(dialog.getByRole('alert')).toContainText('logged in');
      host.stdin.end();
      await expect.poll(async () => (await gate.api('GET', '/volumes/scratch')).loggedIn).toBe(false);
      await confirm(dialog, 'Restore');
    } finally {
      host.kill();
    }
    await confirm(await open(page, 'Delete before'), 'Delete');

    await link(page, 'Settings').click();
    const dialog = await open(page, 'Grow');
    await dialog.getByLabel('New size').fill('32M');
    await page.keyboard.press('Enter');
    await expect(dialog.getByLabel('New size')).toHaveAccessibleDescription(/cannot shrink/);
    await dialog.getByLabel('New size').fill('1.5 GiB');
    await confirm(dialog, 'Grow');
    await expect(page.getByText('iSCSI disk of 1.5 GiB')).toBeVisible();

    await open(page, 'Delete volume');
    await dialog.getByLabel('Type scratch to confirm').fill('scratc');
    await expect(button(dialog, 'Delete volume')).toBeDisabled();
    await page.keyboard.type('h\n');
    await expect(page).toHaveURL(/\/volumes$/);
    await expect(gate.api('GET', '/volumes/scratch')).rejects.toThrow('404');
  });

  test('the master key is rotated, and shares saved from the browser recover a volume', async ({
    page,
    gate,
  }) => {
    await gate.api('POST', '/volumes', { name: 'precious' });
    await logIn(page, 'operator', '/keys');
    await confirm(await open(page, 'Rotate'), 'Rotate');
    const { fingerprint, formerKeys } = await gate.api('GET', '/master-key');
    await expect(card(page, 'Master key')).toContainText(
      new RegExp(`${fingerprint}.*${formerKeys[0].fingerprint}`),
    );

    const dialog = await open(page, 'Set up escrow');
    await dialog.getByLabel('Shares').fill('2');
    await button(dialog, 'Make the shares').click();
    await expect(dialog.getByLabel('Needed to recover')).toHaveAccessibleDescription(/threshold must be/);
    await dialog.getByLabel('Needed to recover').fill('2');
    await button(dialog, 'Make the shares').click();
    await dialog.getByLabel('I have checked').check();
    const shares = [];
    for (const label of ['Share 1', 'Share 2']) {
      await expect(button(dialog, 'Use this key')).toBeDisabled();
      const { name, content } = await download(page, button(dialog, label));
      writeFileSync(join(gate.folder, name), content);
      shares.push('--share', join(gate.folder, name));
    }
    await expectAccessible(page);
    await confirm(dialog, 'Use this key');
    await expect(card(page, 'Escrow')).toContainText('Every volume');
    const keyObject = join(gate.folder, 'precious.asc');
    await gate.sealgate('key', 'object', 'precious', '--out', keyObject);
    expect(await gate.sealgate('escrow', 'recover', '--key-object', keyObject, ...shares)).toContain(
      'The shares open all',
    );
  });

  test('a new user is invited by link, and reaches a volume through a group', async ({ page, gate }) => {
    await gate.api('POST', '/volumes', { name: 'team-files' });
    await logIn(page, 'operator', '/users');
    const dialog = await open(page, 'Create user');
    await dialog.getByLabel('Name').fill('lin+ops@example.org');
    await confirm(dialog, 'Create');
    await button(await open(page, 'Make a password link'), 'Make the link').click();
    const invitation = await dialog.locator('pre').innerText();
    await confirm(dialog, 'Done');

    await page.goto('/groups');
    await (await open(page, 'Create group')).getByLabel('Name').fill('team');
    await confirm(dialog, 'Create');
    await (await open(page, 'Members team')).getByLabel('User name').fill('lin+ops@example.org');
    await button(dialog, 'Add').click();
    await expect(button(dialog, 'Remove lin+ops@example.org')).toBeVisible();
    await page.goto('/volumes/team-files/access');
    await (await open(page, 'Grant access')).getByText('A group').click();
    await dialog.getByLabel('Group name').fill('team');
    await confirm(dialog, 'Grant');

    await page.goto(invitation);
    await page.getByLabel('New password').fill(PASSWORD);
    await page.getByLabel('Repeat it').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await link(page, 'Volumes').click();
    await expect(page.getByRole('table').getByRole('link')).toHaveText(['team-files']);

    const keyFile = join(gate.folder, 'lin.asc');
    const passphrase = join(gate.folder, 'passphrase');
    writeFileSync(passphrase, PASSWORD);
    await gate.createUser('key-maker');
    expect(await gate.sealgate('user', 'password-link', 'key-maker')).toContain(`${gate.url}/set-password#`);
    await gate.sealgate('public-key', 'make', 'key-maker', '--out', keyFile, '--passphrase-file', passphrase);
    const { publicKey, fingerprint } = await gate.api('GET', '/users/key-maker/public-key');
    await gate.api('DELETE', '/users/key-maker');
    await page.getByRole('link', { name: /^Your account/ }).click();
    await (await open(page, 'Add public key')).getByRole('textbox').fill(readFileSync(keyFile, 'utf8'));
    await button(dialog, 'Save').click();
    await expect(dialog.getByRole('textbox')).toHaveAccessibleDescription(/private key, and was not sent/);
    await dialog.getByRole('textbox').fill(publicKey);
    await confirm(dialog, 'Save');
    await expect(card(page, 'Public key')).toContainText(fingerprint);
  });

  test('a job is paused and resumed, and the plaintext policy is set', async ({ page, gate }) => {
    await gate.api('POST', '/volumes', { name: 'slow' });
    for (let part = 0; part < 40; part++) await gate.put('slow', `part-${part}`, new Uint8Array(1 << 20));
    await gate.api('PATCH', '/volumes/slow', { scheme: 'entropy', rewriteBytesPerSecond: 65536 });
    await logIn(page, 'operator', '/jobs?q=slow');
    await button(page, 'Pause the rewrite of slow').click();
    await expect(page.getByRole('row', { name: /^slow/ })).toContainText('Paused');
    await gate.api('PATCH', '/volumes/slow', { rewriteBytesPerSecond: 0 });
    await button(page, 'Resume the rewrite of slow').click();
    await expect(page.getByRole('row', { name: /^slow/ })).toContainText(/Done\s*40 MiB/);

    await page.goto('/volumes/slow/advice');
    await page.getByLabel('Reuse, for performance').check();
    await page.getByLabel('Threshold, in requests').fill('2000');
    await button(page, 'Save the policy').click();
    await expect(page.getByText('Every gateway goes by the new policy.')).toBeVisible();
    expect(await gate.api('GET', '/volumes/slow')).toMatchObject({
      plaintext: 'reuse',
      preset: 'performance',
      reuseThreshold: 2000,
    });
  });

  test('the overview names a missing backend, a silent gateway and a silent database', async ({
    page,
    gate,
  }) => {
    await logIn(page, 'operator');
    const marker = join(gate.data, 'backend/deployment.id');
    renameSync(marker, `${marker}.away`);
    await expect(card(page, 'Health'))
      .toContainText('lacks its marker')
      .finally(() => renameSync(`${marker}.away`, marker));
    await expect(card(page, 'Health')).not.toContainText('Needs attention');

    const pidOf = (service: string) => Number(readFileSync(join(gate.data, `run/${service}.pid`), 'utf8'));
    process.kill(pidOf('gateway'), 'SIGSTOP');
    await expect(card(page, 'Health'))
      .toContainText('Not answering')
      .finally(() => process.kill(pidOf('gateway'), 'SIGCONT'));
    await expect(card(page, 'Health')).not.toContainText('Not answering');

    // An immediate shutdown. Until it is let go on, `up` cannot start it again.
    process.kill(pidOf('up'), 'SIGSTOP');
    process.kill(pidOf('postgres'), 'SIGQUIT');
    try {
      await expect(page.getByRole('alert').first()).toContainText(/out of date.*(database|PostgreSQL)/);
      await expect(page.getByText('No integrity event is open')).toHaveCount(0);
    } finally {
      process.kill(pidOf('up'), 'SIGCONT');
    }
    await expect(page.getByText('This may be out of date')).toHaveCount(0);
  });

  test('a backend is added, mends the first in a scrub, is replaced, and is removed', async ({
    page,
    gate,
  }) => {
    const second = join(gate.folder, 'mirror');
    const row = page.getByRole('row', { name: /mirror/ });
    await gate.api('POST', '/volumes', { name: 'mirrored' });
    await logIn(page, 'operator', '/backends');
    let dialog = await open(page, 'Add backend');
    await dialog.getByLabel('URL').fill(`file://${gate.data}/backend/`);
    await button(dialog, 'Add').click();
    await expect(dialog).toContainText('is backend 1, by its marker');
    await dialog.getByLabel('URL').fill(`file://${second}`);
    await confirm(dialog, 'Add');
    await expect(row).toContainText('Complete');

    await gate.damageBlobsOf(() => gate.put('mirrored', 'ledger.csv', 'one,two'));
    await page.goto('/volumes/mirrored/scrub');
    await button(page, 'Scrub mirrored').click();
    await expect(card(page, 'Findings')).toContainText(/ledger\.csv\s*Repaired/);

    await link(page, 'Backends').click();
    rmSync(second, { recursive: true });
    await expect(row).toContainText('lacks its marker');
    await row.getByRole('button', { name: /Adopt/ }).click();
    await confirm(page.getByRole('dialog'), 'Adopt');
    await expect(row).toContainText('Complete');

    dialog = await open(page, 'Change the scrub schedule');
    await dialog.getByLabel('Days between scrubs').fill('7');
    await confirm(dialog, 'Save');
    expect(await gate.sealgate('scrub', 'schedule')).toMatch(/7d\s+Throttle: +at most 64 MiB/);

    await row.getByRole('button', { name: /Remove/ }).click();
    await confirm(page.getByRole('dialog'), 'Remove');
    await expect(row).toHaveCount(0);
    const events = await gate.api('GET', '/events?volume=mirrored');
    await gate.api('POST', '/events/acknowledge', { ids: [events[0].id] });
  });

  test('the kit is offered until it is saved, and rehearses a checkpoint taken here', async ({
    page,
    gate,
  }) => {
    const kit = join(gate.folder, 'kit.txt');
    await logIn(page, 'operator');
    writeFileSync(kit, (await download(page, button(page, 'Save the recovery kit'))).content);
    await expect(card(page, 'Recovery kit')).toHaveCount(0);

    await link(page, 'Recovery').click();
    const dialog = await open(page, 'Change the checkpoint schedule');
    await dialog.getByLabel('How many to keep').fill('0');
    await page.keyboard.press('Enter');
    await expect(dialog.getByLabel('How many to keep')).toHaveAccessibleDescription(/From 1 to/);
    await dialog.getByLabel('How many to keep').fill('5');
    await confirm(dialog, 'Save');
    const next = ((await gate.api('GET', '/checkpoint-status')).latest?.number ?? 0) + 1;
    await button(page, 'Take one now').click();
    await expect(page.getByRole('row', { name: new RegExp(`^${next} `) })).toContainText('Stored');
    await expectAccessible(page);
    const key = join(gate.data, 'trusted/master.key');
    const backend = `file://${gate.data}/backend`;
    expect(
      await gate.sealgate('recover', '--verify', '--kit', kit, '--backend', backend, '--master-key', key),
    ).toContain(`Rehearsed checkpoint ${next}`);

    await confirm(await open(page, `Drop checkpoint ${next}`), 'Drop');
    await expect(page.getByRole('row', { name: new RegExp(`^${next} `) })).toHaveCount(0);
  });

  test('a deleted object is freed from the Backends page', async ({ page, gate }) => {
    await gate.api('POST', '/volumes', { name: 'waste' });
    await gate.put('waste', 'large', new Uint8Array(8 << 20));
    await gate.api('DELETE', '/volumes/waste?force=true');
    await logIn(page, 'operator', '/backends');
    await confirm(await open(page, 'Free all'), 'Free all');
    await expect(card(page, 'Garbage collection')).toContainText(/Freed\s*[\d.]+ MiB.*Kept/, {
      timeout: 60_000,
    });
    expect(await gate.api('GET', '/gc')).toMatchObject({ state: 'done' });
    await expectAccessible(page);
  });

  test('the doctor names what to fix, and stops once it is fixed', async ({ page, gate }) => {
    const marker = join(gate.data, 'backend', 'deployment.id');
    await logIn(page, 'operator');
    renameSync(marker, `${marker}.away`);
    try {
      await page.goto('/doctor');
      await expect(async () => {
        await page.getByRole('button', { name: 'Check again' }).click();
        await expect(page.getByRole('row').nth(1)).toContainText(/Failure.*Backend.*Fix: /, {
          timeout: 2000,
        });
      }).toPass();
    } finally {
      renameSync(`${marker}.away`, marker);
    }
    await expect(async () => {
      await page.getByRole('button', { name: 'Check again' }).click();
      await expect(page.getByRole('row', { name: /Backend/ })).toContainText('OK', { timeout: 2000 });
    }).toPass();
  });

  test('a linked user logs in through an OpenID Connect provider, and lands on the bookmark', async ({
    page,
    gate,
  }) => {
    const { default: Provider } = await import(
      `${process.env.SEALGATE_OIDC_PROVIDER}/node_modules/oidc-provider/lib/index.js`
    );
    const server = createServer();
    await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(null)));
    const issuer = `http://127.0.0.1:${(server.address() as { port: number }).port}`;
    const client = {
      client_id: 'sealgate',
      client_secret: 'secret',
      redirect_uris: [`${gate.url}/login/oidc`],
    };
    server.on('request', new Provider(issuer, { clients: [client] }).callback());
    await page.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => route.abort(),
    );
    try {
      await gate.api('POST', '/users', { name: 'federated' });
      await logIn(page, 'operator', '/sign-on');
      const dialog = await open(page, 'Set a provider');
      await dialog.getByLabel('Issuer').fill(issuer);
      await dialog.getByLabel('Client ID').fill(client.client_id);
      await dialog.getByLabel('Client secret').fill(client.client_secret);
      await confirm(dialog, 'Save');
      await (await open(page, 'Link a user')).getByLabel('User name').fill('federated');
      await dialog.getByLabel('subject').fill('person-1');
      await confirm(dialog, 'Link');
      await button(page, 'Log out').click();
      await expect(page.getByRole('heading', { name: 'Log in' })).toBeVisible();

      await page.goto('/login/oidc?code=planted&state=guessed');
      await expect(page.getByRole('alert')).toContainText('not begun here');
      await page.goto('/jobs?state=done');
      await button(page, 'Log in with single sign-on').click();
      await page.locator('[name=login]').fill('person-1');
      await page.locator('[name=password]').fill('any');
      await page.keyboard.press('Enter');
      await button(page, 'Continue').click();
      await expect(link(page, 'Your account, federated')).toBeVisible();
      await expect(page).toHaveURL('/jobs?state=done');
    } finally {
      await gate.api('DELETE', '/oidc');
      server.close().closeAllConnections();
    }
  });
});
