import { Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { api, body } from '../api/client';
import type { Grant } from '../api/types';
import { Choices } from '../common/Choices';
import { ServerForm, useServerForm } from '../common/ServerForm';

const MODES = {
  drop: {
    label: 'Keep the key (drop)',
    about:
      'Enough if they never held keys. With a kept key and the backend, they could still read everything.',
  },
  lazy: {
    label: 'New key for new data (lazy)',
    about: 'A kept key would open only what was written before now.',
  },
  now: {
    label: 'New key for all data (now)',
    about: 'Also seals old data again, in the background. After that, a kept key opens nothing live.',
  },
};

const BUCKET_WAYS: Record<string, string> = {
  'policy-principal': 'someone whom the bucket’s policy names',
  'acl-grantee': 'someone whom the bucket’s ACL names',
  public: 'anyone, since the bucket is public',
};

function wayIn(way: string) {
  return way.startsWith('group:') ? `a member of ${way.slice('group:'.length)}` : (BUCKET_WAYS[way] ?? way);
}

export function RevokeForm({ grant: { volume: name, user, group = '', file } }: { grant: Grant }) {
  const form = useServerForm({
    // Even someone whose grant hands out no key may have kept one from an earlier grant.
    initial: { mode: 'lazy' },
    send: ({ mode }) =>
      user
        ? body(
            api.DELETE('/api/v1/volumes/{name}/grants/users/{user}', {
              params: { path: { name, user }, query: { mode, file } },
            }),
          )
        : body(
            api.DELETE('/api/v1/volumes/{name}/grants/groups/{group}', {
              params: { path: { name, group }, query: { mode } },
            }),
          ),
    done: 'The grant is revoked at every gateway.',
    then: ({ stillAllowedAs }) => {
      if (stillAllowedAs.length === 0) return;
      notifications.show({
        color: 'yellow',
        autoClose: false,
        title: `${user ?? group} still has access`,
        message: `As ${stillAllowedAs.map(wayIn).join(', and as ')}.`,
      });
    },
  });
  return (
    <ServerForm form={form} submit="Revoke" danger>
      <Text>In every mode, gateways cut them off at once, and they keep what they have downloaded.</Text>
      <Choices label="What becomes of the volume’s key" of={MODES} {...form.input('mode')} />
    </ServerForm>
  );
}
