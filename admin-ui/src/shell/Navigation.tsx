import { Badge, NavLink, Stack } from '@mantine/core';
import {
  ArrowsClockwiseIcon,
  CloudIcon,
  GaugeIcon,
  HardDrivesIcon,
  KeyIcon,
  LifebuoyIcon,
  ScrollIcon,
  ShareNetworkIcon,
  ShieldCheckIcon,
  StethoscopeIcon,
  UsersIcon,
} from '@phosphor-icons/react';
import { Link, useLocation } from '@tanstack/react-router';
import { useOverview } from '../overview/useOverview';
import { useMe } from '../session/useSession';

const EVERYONE = ['administrator', 'auditor', 'member'];
const STAFF = ['administrator', 'auditor'];

const PAGES = [
  { to: '/', label: 'Overview', Icon: GaugeIcon, roles: EVERYONE, covers: /^\/$/ },
  { to: '/volumes', label: 'Volumes', Icon: HardDrivesIcon, roles: EVERYONE, covers: /^\/volumes/ },
  { to: '/shared', label: 'Shared files', Icon: ShareNetworkIcon, roles: ['member'], covers: /^\/shared/ },
  { to: '/backends', label: 'Backends', Icon: CloudIcon, roles: STAFF, covers: /^\/backends/ },
  { to: '/recovery', label: 'Recovery', Icon: LifebuoyIcon, roles: STAFF, covers: /^\/recovery/ },
  { to: '/keys', label: 'Keys', Icon: KeyIcon, roles: STAFF, covers: /^\/keys/ },
  { to: '/users', label: 'Users', Icon: UsersIcon, roles: STAFF, covers: /^\/(users|groups|sign-on)/ },
  { to: '/integrity', label: 'Integrity', Icon: ShieldCheckIcon, roles: EVERYONE, covers: /^\/integrity/ },
  { to: '/jobs', label: 'Jobs', Icon: ArrowsClockwiseIcon, roles: EVERYONE, covers: /^\/jobs/ },
  { to: '/audit', label: 'Audit log', Icon: ScrollIcon, roles: STAFF, covers: /^\/audit/ },
  { to: '/doctor', label: 'Doctor', Icon: StethoscopeIcon, roles: ['administrator'], covers: /^\/doctor/ },
] as const;

export function Navigation() {
  const { role } = useMe();
  const path = useLocation({ select: (location) => location.pathname });
  const openEvents = useOverview().data?.openEvents ?? 0;
  return (
    <Stack gap={2}>
      {PAGES.filter((page) => page.roles.some((each) => each === role)).map(({ to, label, Icon, covers }) => (
        <NavLink
          key={to}
          component={Link}
          to={to}
          label={label}
          active={covers.test(path)}
          leftSection={<Icon size={18} aria-hidden />}
          rightSection={
            to === '/integrity' &&
            openEvents > 0 && (
              <Badge color="red" variant="filled" size="sm" radius="xl">
                {openEvents}
              </Badge>
            )
          }
        />
      ))}
    </Stack>
  );
}
