import { button, card, confirm, download, expect, link, logIn, open, test } from './fixtures';

test('a deleted object is restored from its versions, and shared by a link', async ({
  page,
  gate,
  request,
}) => {
  await gate.api('POST', '/volumes', { name: 'drafts' });
  await gate.put('drafts', 'plan.txt', 'the first plan');
  await logIn(page, await gate.createUser('editor', 'administrator'), '/volumes/drafts/bucket');
  await confirm(await open(page, 'Enable versioning'), 'Enable versioning');
  await expect(card(page, 'Versions')).toContainText('Enabled');

  await link(page, 'Objects').click();
  await confirm(await open(page, 'Delete plan.txt'), 'Delete');
  await page.getByText('All versions', { exact: true }).click();
  await expect(page.getByRole('table')).toContainText('Deleted');
  const old = 'version null of plan.txt';
  expect(String((await download(page, button(page, `Download ${old}`))).content)).toBe('the first plan');
  await confirm(await open(page, `Restore ${old}`), 'Restore');
  await confirm(await open(page, `Delete ${old}`), 'Delete for good');

  await link(page, 'Objects').click();
  const dialog = await open(page, 'Link to plan.txt');
  await button(dialog, 'Make the link').click();
  const url = await dialog.locator('pre').innerText();
  await confirm(dialog, 'Done');
  expect(await (await request.get(url)).text()).toBe('the first plan');
  await link(page, 'Access').click();
  await confirm(await open(page, 'Revoke the link to plan.txt'), 'Revoke');
  expect((await request.get(url)).status()).toBe(403);
});

test('each of a bucket’s settings is changed through its form', { tag: '@full' }, async ({ page, gate }) => {
  await gate.api('POST', '/volumes', { name: 'website' });
  await gate.api('PATCH', '/volumes/website/bucket', { versioning: 'enabled' });
  await logIn(page, await gate.createUser('webmaster', 'administrator'), '/volumes/website/bucket');
  const dialog = page.getByRole('dialog');
  const saveWithCaution = async () => {
    await button(dialog, 'Save').click();
    await dialog.getByLabel('Type website to confirm').fill('website');
    await confirm(dialog, 'Save');
  };

  await (await open(page, 'Turn on object lock')).getByLabel('Governance').check();
  await saveWithCaution();
  const statement = {
    Effect: 'Allow',
    Principal: '*',
    Action: 's3:GetObject',
    Resource: 'arn:aws:s3:::website/*',
  };
  await (
    await open(page, 'Add policy')
  )
    .getByLabel('JSON')
    .fill(JSON.stringify({ Version: '2012-10-17', Statement: [statement] }));
  await saveWithCaution();
  await expect(page.getByText('This bucket is public')).toBeVisible();
  await confirm(await open(page, 'Block public access'), 'Save');
  await expect(page.getByText('This bucket is public')).toBeHidden();
  await confirm(await open(page, 'Remove policy'), 'Remove policy');
  await (await open(page, 'Ownership')).getByLabel('Bucket owner enforced').check();
  await confirm(dialog, 'Save');
  await (await open(page, 'Add lifecycle rule')).getByLabel('Days to keep old versions').fill('7');
  await confirm(dialog, 'Save');
  await (await open(page, 'Add CORS rule')).getByLabel('Origins').fill('https://example.org');
  await confirm(dialog, 'Save');
  await button(await open(page, 'Edit tags'), 'Add a tag').click();
  await dialog.getByLabel('Key of tag 1').fill('team');
  await confirm(dialog, 'Save');
  await (await open(page, 'Default encryption')).getByLabel('aws:kms').check();
  await dialog.getByLabel('KMS key id').fill('alias/web');
  await confirm(dialog, 'Save');
  const bucket = await gate.api('GET', '/volumes/website/bucket');
  expect(bucket).not.toHaveProperty('policy');
  expect(bucket).toMatchObject({
    objectLock: { mode: 'governance', days: 30 },
    ownership: 'bucket-owner-enforced',
    lifecycle: [{ enabled: true, noncurrentDays: 7 }],
    cors: [{ allowedOrigins: ['https://example.org'], allowedMethods: ['GET', 'HEAD'] }],
    tags: [{ key: 'team', value: '' }],
    encryption: { kmsKeyId: 'alias/web' },
  });
  await confirm(await open(page, 'Remove CORS rule 1'), 'Remove');
  await expect(card(page, 'CORS')).toContainText('No rules');

  await link(page, 'Settings').click();
  await (await open(page, 'Quota')).getByLabel('At most').fill('10 GiB');
  await confirm(dialog, 'Set the quota');
  await expect(card(page, 'Settings')).toContainText('0 B of a quota of 10 GiB');
});
