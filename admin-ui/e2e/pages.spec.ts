import type { Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import { card, expect, expectAccessible, logIn, open, settled, test } from './fixtures';

const PAGES = {
  overview: '/',
  volumes: '/volumes',
  workload: '/volumes/demo-database',
  advice: '/volumes/demo-media/advice',
  'advice-with-curve': '/volumes/demo-database/advice?goal=space',
  objects: '/volumes/demo-documents/objects?prefix=invoices/paid/',
  access: '/volumes/demo-documents/access',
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

test(
  'with the demo in it, every page is accessible in both themes, and fits a tablet',
  { tag: '@full' },
  async ({ page, gate }) => {
    test.setTimeout(900_000);
    const user = await gate.createUser('designer', 'administrator');
    await gate.sealgate('demo');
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
  },
);
