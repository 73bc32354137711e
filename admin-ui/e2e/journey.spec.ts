import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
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
  upload,
} from './fixtures';

test('from the first run to an integrity event', async ({ page, gate, context }) => {
  const film = randomBytes(65 << 20);
  const passwordLink = /http\S+#\w+/.exec(gate.printed)?.[0] ?? 'up printed no link';

  await test.step('set the password with the link that up printed, once', async () => {
    await page.goto(passwordLink);
    await page.getByLabel('New password').fill('short');
    await page.getByLabel('Repeat it').fill('short');
    await page.keyboard.press('Enter');
    await expect(page.getByLabel('New password')).toHaveAccessibleDescription(/12 to 256 characters/);
    await expectAccessible(page);
    await page.getByLabel('New password').fill(PASSWORD);
    await page.getByLabel('Repeat it').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await button(page, 'Log out').click();
    await expect(page.getByRole('heading', { name: 'Log in' })).toBeVisible();
    await page.goto(passwordLink);
    await expect(page.getByRole('alert')).toContainText('has been used');
  });

  await test.step('log in', async () => {
    await logIn(page, 'admin');
    expect(await context.cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Strict' }]);
    await expect(page.getByText('The gateways, the backends and the database all answer.')).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('create a volume and an access key, as the empty deployment suggests', async () => {
    const dialog = await open(page, 'Create volume');
    await dialog.getByLabel('Name').fill('My Films');
    await dialog.getByLabel('merkle-xts').check();
    await dialog.getByLabel('Block size').selectOption('4 KiB');
    await button(dialog, 'Create').click();
    await expect(dialog.getByLabel('Name')).toHaveAccessibleDescription(/A volume name has 3 to 63/);
    await expect(dialog.getByLabel('Name')).toBeFocused();
    await expect(dialog.getByLabel('Name')).toHaveValue('My Films');
    await expectAccessible(page);
    await dialog.getByLabel('Name').fill('films');
    await confirm(dialog, 'Create');

    await button(await open(page, 'Create access key'), 'Create').click();
    await expect(dialog.getByRole('group', { name: 'Access key ID' })).toContainText(/SG\w{18}/);
    await confirm(dialog, 'Done');
    await link(page, 'Connect a client').click();
    await expect(page.getByRole('group', { name: 'Commands for aws' })).toContainText('s3://films/');
  });

  await test.step('upload and download', async () => {
    writeFileSync(join(gate.folder, 'film.bin'), film);
    await link(page, 'Objects').click();
    await upload(page, join(gate.folder, 'film.bin'));
    await expect(page.getByRole('row', { name: /film\.bin/ })).toContainText('65 MiB');
    await expectAccessible(page);
    await button(card(page, 'Uploads'), 'Close').click();
    expect((await download(page, button(page, 'Download film.bin'))).content.equals(film)).toBe(true);
  });

  await test.step('watch the charts fill', async () => {
    await link(page, 'Workload').click();
    await expect(page.getByRole('group', { name: 'Written', exact: true })).toContainText('65 MiB');
    await expect(card(page, 'Throughput')).toContainText(/Read peak [\d.]+ MiB\/s.*Write peak [\d.]+ MiB\/s/);
    await expect(card(page, 'Entropy')).toContainText(/Threshold 7\.62.*100% looks random/);
    for (const title of [
      'Throughput',
      'Read/write mix',
      'Latency',
      'Integrity bandwidth',
      'Reuse distances',
      'Storage',
    ]) {
      await expect(card(page, title).locator('.recharts-surface')).toBeVisible();
    }
    await expectAccessible(page);
  });

  await test.step('apply the advice', async () => {
    await link(page, 'Overview').click();
    await link(card(page, 'Advice worth taking'), 'films').click();
    // Which scheme is the fastest depends on the machine.
    const advised = (await page.getByRole('heading', { name: /^Recommended: / }).innerText()).replace(
      'Recommended: ',
      '',
    );
    await expectAccessible(page);
    await confirm(await open(page, 'Apply'), 'Apply');
    await expect(card(page, 'Rewrite')).toContainText(/Done.*65 MiB sealed again/);
    const volume = await gate.api('GET', '/volumes/films');
    expect(`${volume.scheme} at ${volume.blockSizeBytes / 1024} KiB`).toBe(advised);
    expect(advised).not.toBe('merkle-xts at 4 KiB');
  });

  await test.step('grant and revoke', async () => {
    await gate.createUser('ada');
    await link(page, 'Access').click();
    const dialog = await open(page, 'Grant access');
    await dialog.getByLabel('User name').fill('nobody');
    await button(dialog, 'Grant').click();
    await expect(dialog.getByLabel('User name')).toHaveAccessibleDescription('There is no user nobody.');
    await dialog.getByLabel('User name').fill('ada');
    await confirm(dialog, 'Grant');
    expect(await gate.api('GET', '/volumes/films/grants')).toMatchObject([{ user: 'ada', access: 'read' }]);

    await open(page, 'Revoke ada');
    await dialog.getByLabel('New key for new data').check();
    await expectAccessible(page);
    await confirm(dialog, 'Revoke');
    await expect(card(page, 'Grants')).toContainText('No grants');
    expect(await gate.api('GET', '/volumes/films/keys')).toHaveLength(2);
  });

  await test.step('rotate the key', async () => {
    const dialog = await open(page, 'Rotate key');
    await dialog.getByLabel('All data').check();
    await confirm(dialog, 'Rotate');
    const { keyVersion } = await gate.api('GET', '/volumes/films');
    await expect(page.getByRole('row', { name: keyVersion.slice(0, 8) })).toContainText(/Current\s*65 MiB/);
    await expect(page.getByRole('table', { name: 'Key versions' }).getByRole('row')).toHaveCount(4);
    await expectAccessible(page);
  });

  await test.step('damage a blob, and find the event', async () => {
    await gate.damageBlobsOf(() => gate.put('films', 'reels/one.bin', randomBytes(1 << 20)));
    await link(page, 'Objects').click();
    await link(page, 'reels').click();
    await button(page, 'Download reels/one.bin').click();
    await expect(page.getByRole('alert').filter({ hasText: 'Download failed' })).toContainText(
      'failed verification',
    );

    await link(page, 'Overview').click();
    await link(page, 'Review 1 open integrity event').click();
    const event = card(page, 'reels/one.bin');
    await expect(event).toContainText(/films.*Bytes 0 to.*is not the one.*upload the object again/);
    await expectAccessible(page);
    await button(event, 'Acknowledge reels/one.bin').click();
    await expect(page.getByText('No open events')).toBeVisible();

    await link(page, 'Audit log').click();
    await page.getByLabel('Action').fill('event');
    await expect(page.getByRole('table').getByRole('row')).toHaveText([
      /Done by/,
      /admin\s*event\.acknowledge\s*films/,
    ]);
    await expectAccessible(page);
  });
});
