import { button, card, confirm, download, expect, link, logIn, open, test, upload } from './fixtures';

test('a member sees and does only what was granted', async ({ page, gate }) => {
  const user = await gate.createUser('grace');
  for (const name of ['to-read', 'to-write', 'one-file', 'hidden']) {
    await gate.api('POST', '/volumes', { name });
    await gate.put(name, 'a.txt', `of ${name}`);
  }
  await gate.put('one-file', 'b.txt', 'not shared');
  await gate.api('PUT', `/volumes/to-read/grants/users/${user}`, { access: 'read' });
  await gate.api('PUT', `/volumes/to-write/grants/users/${user}`, { access: 'write' });
  await gate.api('PUT', `/volumes/one-file/grants/users/${user}`, { access: 'read', file: 'a.txt' });

  await logIn(page, user, '/volumes');
  await expect(page.getByRole('navigation', { name: 'Main' }).getByRole('link')).toHaveText([
    'Overview',
    'Volumes',
    'Shared files',
    'Integrity',
    'Jobs',
  ]);
  await expect(page.getByRole('table').getByRole('link')).toHaveText(['to-read', 'to-write']);
  await expect(button(page, 'Create volume')).toHaveCount(0);
  await link(page, 'Overview').click();
  await expect(card(page, 'Largest volumes').getByRole('link')).toHaveText(['to-write', 'to-read']);
  await expect(card(page, 'Health')).toHaveCount(0);

  await page.goto('/volumes/to-read/objects');
  expect(String((await download(page, button(page, 'Download a.txt'))).content)).toBe('of to-read');
  await expect(page.getByRole('main').getByRole('button')).toHaveText(['Download', 'Link']);
  for (const [tab, last] of [
    ['Access', 'Key versions'],
    ['Bucket', 'Tags and default encryption'],
    ['Settings', 'Settings'],
  ]) {
    await link(page, tab).click();
    await expect(card(page, last)).toBeVisible();
    await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);
  }

  await page.goto('/volumes/to-write/objects');
  await upload(page, { name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('replaced') });
  await button(page, 'Replace a.txt').click();
  await expect(card(page, 'Uploads')).toContainText('1 of 1 upload done');
  expect(String((await download(page, button(page, 'Download a.txt'))).content)).toBe('replaced');
  await confirm(await open(page, 'Delete a.txt'), 'Delete');
  await expect(page.getByText('Nothing here yet')).toBeVisible();

  await link(page, 'Shared files').click();
  expect(String((await download(page, button(page, 'Download a.txt'))).content)).toBe('of one-file');

  for (const path of ['/volumes/hidden', '/audit', '/keys', '/users/admin']) {
    await page.goto(path);
    await expect(page.getByRole('alert').first()).toContainText(
      /no access|Only an administrator|only for yourself/,
    );
  }

  await test.step('the service refuses what the pages do not offer', async () => {
    const statuses = await page.evaluate(async () => {
      const { csrfToken } = await (await fetch('/api/v1/auth/session')).json();
      const tried = [
        'PUT /volumes/to-read/object?key=new',
        'DELETE /volumes/to-read/object?key=a.txt',
        'GET /volumes/hidden/object?key=a.txt',
        'GET /volumes/one-file/object?key=b.txt',
        'GET /volumes/one-file/objects',
        'DELETE /volumes/to-write?force=true',
        'POST /users/admin/password-link',
        'GET /health',
      ];
      return Promise.all(
        tried.map(async (request) => {
          const [method, path] = request.split(' ');
          return (await fetch(`/api/v1${path}`, { method, headers: { 'X-CSRF-Token': csrfToken } })).status;
        }),
      );
    });
    expect(statuses).toEqual(Array(8).fill(403));
  });

  await test.step('a revoke and a disabling reach the open page', async () => {
    await page.goto('/volumes/to-read/objects');
    await expect(button(page, 'Download a.txt')).toBeVisible();
    await gate.api('DELETE', `/volumes/to-read/grants/users/${user}`);
    await expect(page.getByRole('alert')).toContainText('You have no access to this volume.');
    await gate.api('PATCH', `/users/${user}`, { disabled: true });
    await expect(page.getByRole('heading', { name: 'Log in' })).toBeVisible();
  });
});

test('without a login, every described route outside /auth answers 401', async ({ request }) => {
  const { paths } = await (await request.get('/api/openapi.json')).json();
  const routes = Object.entries(paths).filter(([path]) => !path.startsWith('/api/v1/auth/'));
  expect(routes.length).toBeGreaterThan(50);
  for (const [path, operations] of routes) {
    for (const method of Object.keys(operations as object)) {
      expect(
        (await request.fetch(path.replace(/\{\w+}/g, 'admin'), { method })).status(),
        `${method} ${path}`,
      ).toBe(401);
    }
  }
});
