import { Badge, Box, Group, Text } from '@mantine/core';
import { CloudIcon, DatabaseIcon, DoorIcon, type Icon } from '@phosphor-icons/react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Health } from '../api/types';
import { Capacity } from '../backends/Capacity';
import { bytes } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Section } from '../common/Page';
import { Time } from '../common/values';
import { LastCheckpoint } from '../recovery/LastCheckpoint';

export function HealthCard({ health }: { health: UseQueryResult<Health> }) {
  return (
    <Section title="Health">
      <Loaded query={health}>
        {({ gateways, backends, database }) => (
          <>
            {gateways.length === 0 && <Part icon={DoorIcon} name="Gateway" fault="None is running" />}
            {gateways.map((gateway) => (
              <Part
                key={gateway.s3Url + gateway.startedAt}
                icon={DoorIcon}
                name={`Gateway ${gateway.host}`}
                fault={!gateway.answering && 'Not answering'}
              >
                {gateway.s3Url} · iSCSI {gateway.portal} · {gateway.answering ? 'started' : 'last heard'}{' '}
                <Time at={gateway.answering ? gateway.startedAt : gateway.lastHeardAt} />
              </Part>
            ))}
            {backends.map((backend) => (
              <Part
                key={backend.id}
                icon={CloudIcon}
                name={`Backend ${backend.id}`}
                fault={backend.problem ? 'Needs attention' : backend.state !== 'complete' && 'Incomplete'}
              >
                {backend.problem ?? backend.url}
                <Capacity {...backend} />
              </Part>
            ))}
            <Part icon={DatabaseIcon} name="Database" fault={!!health.error && 'Unknown'}>
              PostgreSQL {database.version} · {bytes(database.sizeBytes)}
              <LastCheckpoint />
            </Part>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Part({
  icon: Symbol,
  name,
  fault,
  children,
}: {
  icon: Icon;
  name: string;
  fault: string | false;
  children?: ReactNode;
}) {
  return (
    <Group wrap="nowrap" align="flex-start" role="group" aria-label={name}>
      <Symbol size={22} aria-hidden color="var(--mantine-color-dimmed)" />
      <Box flex={1} miw={0}>
        <Text fw={500}>{name}</Text>
        <Text component="div" c="dimmed" size="xs" className="verbatim">
          {children}
        </Text>
      </Box>
      <Badge color={fault ? 'red' : undefined}>{fault || 'Healthy'}</Badge>
    </Group>
  );
}
