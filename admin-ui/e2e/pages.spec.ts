import type { Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import type { Deployment } from './deployment';
import { button, card, expect, expectAccessible, logIn, open, settled, test } from './fixtures';

const PAGES = {
  overview: '/',
  volumes: '/volumes',
  workload: '/volumes/demo-database',
  advice: '/volumes/demo-media/advice',
  'advice-with-curve': '/volumes/demo-database/advice?goal=space',
  objects: '/volumes/demo-documents/objects?prefix=invoices/paid/',
  access: '/volumes/demo-documents/access',
  bucket: '/volumes/contracts/bucket',
  'bucket-unset': '/volumes/demo-logs/bucket',
  'versioned-objects': '/volumes/contracts/objects',
  'all-versions': '/volumes/contracts/objects?show=versions',
  versions: '/volumes/contracts/objects?key=lease.pdf',
  'share-links': '/volumes/contracts/access',
  quota: '/volumes/contracts/settings',
  connect: '/volumes/demo-logs/connect',
  disk: '/volumes/vm-disk/disk',
  'disk-connect': '/volumes/vm-disk/connect',
  settings: '/volumes/vm-disk/settings',
  scrub: '/volumes/demo-logs/scrub',
  backends: '/backends',
  recovery: '/recovery',
  keys: '/keys',
  users: '/users',
  groups: '/groups',
  'sign-on': '/sign-on',
  user: '/users/designer',
  shared: '/shared',
  integrity: '/integrity',
  jobs: '/jobs',
  audit: '/audit',
  doctor: '/doctor',
  'not-found': '/nowhere',
};

/** Leaves a picture of each page in target/screenshots. */
async function inspect(page: Page, name: string) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await expectAccessible(page);
    await page.screenshot({ path: `target/screenshots/${name}-${colorScheme}.png`, fullPage: true });
  }
  const wide = page.viewportSize() ?? { width: 0, height: 0 };
  await page.setViewportSize({ width: 768, height: 1024 });
  await expect.soft
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), {
      message: `width of ${name}`,
      timeout: 5000,
    })
    .toBe(768);
  await page.screenshot({ path: `target/screenshots/${name}-tablet.png`, fullPage: true });
  await page.setViewportSize(wide);
}

/** A bucket with every setting, old versions and a share link. */
async function fillContracts(gate: Deployment) {
  const path = '/volumes/contracts';
  const statement = {
    Effect: 'Allow',
    Principal: '*',
    Action: 's3:GetObject',
    Resource: 'arn:aws:s3:::contracts/templates/*',
  };
  await gate.api('POST', '/volumes', { name: 'contracts' });
  await gate.api('PATCH', path, { quotaBytes: 1 << 20 });
  await gate.put('contracts', 'lease.pdf', randomBytes(200_000));
  for (const change of [
    { versioning: 'enabled' },
    { objectLock: { mode: 'governance', days: 30 } },
    { policy: JSON.stringify({ Version: '2012-10-17', Statement: [statement] }, null, 2) },
    {
      lifecycle: [
        { id: 'drafts', prefix: 'drafts/', expireAfterDays: 90, noncurrentDays: 30, noncurrentKept: 3 },
      ],
    },
    {
      cors: [
        { allowedOrigins: ['https://app.example.org'], allowedMethods: ['GET', 'PUT'], maxAgeSeconds: 600 },
      ],
    },
    { tags: [{ key: 'team', value: 'legal' }] },
    { encryption: { kmsKeyId: 'alias/contracts' } },
  ]) {
    await gate.api('PATCH', `${path}/bucket`, change);
  }
  for (const key of ['lease.pdf', 'offer.pdf', 'templates/nda.pdf']) {
    await gate.api('PUT', `${path}/object?replace=true&key=${key}`, randomBytes(150_000));
  }
  await gate.api('DELETE', `${path}/object?key=offer.pdf`);
  await gate.api('POST', `${path}/share-links`, { key: 'lease.pdf', versionId: 'null' });
}

test(
  'with the demo in it, every page is accessible in both themes, and fits a tablet',
  { tag: '@full' },
  async ({ page, gate }) => {
    test.setTimeout(900_000);
    const user = await gate.createUser('designer', 'administrator');
    await gate.sealgate('demo');
    await fillContracts(gate);
    await gate.api('POST', '/volumes', { name: 'vm-disk', kind: 'block' });
    await gate.api('POST', '/volumes/vm-disk/snapshots', { name: 'before-upgrade' });
    await gate.api('POST', '/groups', { name: 'accounts' });
    await gate.api('PUT', `/groups/accounts/members/${user}`);
    await gate.api('PUT', '/volumes/demo-documents/grants/groups/accounts', { access: 'write' });
    await gate.api('PUT', `/volumes/demo-documents/grants/users/${user}`, {
      access: 'read',
      file: 'notes/document-003.txt',
    });
    await gate.api('POST', '/volumes/demo-documents/keys/rotate');
    await gate.damageBlobsOf(() => gate.put('demo-logs', 'web-1/error.log', randomBytes(1 << 20)));
    await expect(gate.api('GET', '/volumes/demo-logs/object?key=web-1/error.log')).rejects.toThrow('502');
    await gate.api('POST', '/volumes/demo-logs/scrub', {});
    await gate.api('POST', '/backends', { url: `file://${gate.folder}/second` });
    await gate.api('POST', '/checkpoints');
    await gate.api('POST', '/gc', {});
    await gate.api('PATCH', '/volumes/demo-logs', { scheme: 'entropy', rewriteBytesPerSecond: 65536 });

    await page.goto('/');
    await inspect(page, 'login');
    await page.goto((await gate.api('POST', `/users/${user}/password-link`)).path);
    await inspect(page, 'set-password');
    await logIn(page, user);
    await expect(card(page, 'Advice worth taking')).toContainText('demo-media');
    for (const [name, path] of Object.entries(PAGES)) {
      await page.goto(path);
      await settled(page);
      await inspect(page, name);
    }
    await page.goto('/volumes');
    await (await open(page, 'Create volume')).getByLabel('Disk', { exact: true }).check();
    await inspect(page, 'create-volume');
    await page.goto(PAGES.bucket);
    await open(page, 'Edit lifecycle rule 1');
    await inspect(page, 'lifecycle-rule');
    await page.goto(PAGES.bucket);
    await (await open(page, 'Default retention')).getByLabel('Compliance').check();
    await button(page, 'Save').click();
    await expect(page.getByLabel('Type contracts to confirm')).toBeVisible();
    await inspect(page, 'compliance');
    await page.goto(PAGES['versioned-objects']);
    await button(await open(page, 'Link to lease.pdf'), 'Make the link').click();
    await expect(button(page, 'Done')).toBeVisible();
    await inspect(page, 'new-link');
  },
);
