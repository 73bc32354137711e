import {
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  Navigate,
  type RouterHistory,
} from '@tanstack/react-router';
import { AuditPage } from '../audit/AuditPage';
import { BackendsPage } from '../backends/BackendsPage';
import { BucketTab } from '../bucket/BucketTab';
import { Failure, Loading } from '../common/Loaded';
import type { Search } from '../common/useUrlState';
import { DoctorPage } from '../doctor/DoctorPage';
import { IntegrityPage } from '../integrity/IntegrityPage';
import { JobsPage } from '../jobs/JobsPage';
import { KeysPage } from '../keys/KeysPage';
import { ObjectsTab } from '../objects/ObjectsTab';
import { SharedFilesPage } from '../objects/SharedFilesPage';
import { RecoveryPage } from '../recovery/RecoveryPage';
import { ScrubTab } from '../scrubs/ScrubTab';
import { OidcReturnPage } from '../session/OidcReturnPage';
import { SetPasswordPage } from '../session/SetPasswordPage';
import { GroupsTab } from '../users/GroupsTab';
import { SignOnTab } from '../users/SignOnTab';
import { UserPage } from '../users/UserPage';
import { UsersPage } from '../users/UsersPage';
import { UsersTab } from '../users/UsersTab';
import { AccessTab } from '../access/AccessTab';
import { ConnectTab } from '../connect/ConnectTab';
import { DiskTab } from '../disks/DiskTab';
import { SettingsTab } from '../volumes/SettingsTab';
import { VolumePage } from '../volumes/VolumePage';
import { VolumesPage } from '../volumes/VolumesPage';
import { NotFound } from './NotFound';
import { Shell } from './Shell';

const root = createRootRoute({ validateSearch: (search: Record<string, unknown>) => search as Search });
const shell = createRoute({ getParentRoute: () => root, id: 'shell', component: Shell });
const volume = createRoute({
  getParentRoute: () => shell,
  path: '/volumes/$name',
  component: VolumePage,
  remountDeps: ({ params }) => params,
});
const people = createRoute({ getParentRoute: () => shell, id: 'people', component: UsersPage });

const inRoot = { getParentRoute: () => root };
const inShell = { getParentRoute: () => shell };
const inVolume = { getParentRoute: () => volume };
const inPeople = { getParentRoute: () => people };

// The pages with charts load on demand: the chart library is as large as all the rest.
const OverviewPage = lazyRouteComponent(() => import('../overview/OverviewPage'), 'OverviewPage');
const WorkloadTab = lazyRouteComponent(() => import('../workload/WorkloadTab'), 'WorkloadTab');
const AdviceTab = lazyRouteComponent(() => import('../advice/AdviceTab'), 'AdviceTab');

// Written inside addChildren, the routes would lose their types, and links would go unchecked.
const doorways = [
  createRoute({ ...inRoot, path: '/set-password', component: SetPasswordPage }),
  createRoute({ ...inRoot, path: '/login/oidc', component: OidcReturnPage }),
];
const volumeTabs = [
  createRoute({ ...inVolume, path: '/', component: WorkloadTab }),
  createRoute({ ...inVolume, path: '/advice', component: AdviceTab }),
  createRoute({ ...inVolume, path: '/objects', component: ObjectsTab }),
  createRoute({ ...inVolume, path: '/bucket', component: BucketTab }),
  createRoute({ ...inVolume, path: '/disk', component: DiskTab }),
  createRoute({ ...inVolume, path: '/access', component: AccessTab }),
  createRoute({ ...inVolume, path: '/connect', component: ConnectTab }),
  createRoute({ ...inVolume, path: '/scrub', component: ScrubTab }),
  createRoute({ ...inVolume, path: '/settings', component: SettingsTab }),
];
const peopleTabs = [
  createRoute({ ...inPeople, path: '/users', component: UsersTab }),
  createRoute({ ...inPeople, path: '/groups', component: GroupsTab }),
  createRoute({ ...inPeople, path: '/sign-on', component: SignOnTab }),
];
const pages = [
  createRoute({ ...inShell, path: '/', component: OverviewPage }),
  createRoute({ ...inShell, path: '/login', component: ToOverview }),
  createRoute({ ...inShell, path: '/volumes', component: VolumesPage }),
  volume.addChildren(volumeTabs),
  createRoute({ ...inShell, path: '/shared', component: SharedFilesPage }),
  createRoute({ ...inShell, path: '/backends', component: BackendsPage }),
  createRoute({ ...inShell, path: '/recovery', component: RecoveryPage }),
  createRoute({ ...inShell, path: '/keys', component: KeysPage }),
  people.addChildren(peopleTabs),
  createRoute({ ...inShell, path: '/users/$user', component: UserPage, remountDeps: ({ params }) => params }),
  createRoute({ ...inShell, path: '/integrity', component: IntegrityPage }),
  createRoute({ ...inShell, path: '/jobs', component: JobsPage }),
  createRoute({ ...inShell, path: '/audit', component: AuditPage }),
  createRoute({ ...inShell, path: '/doctor', component: DoctorPage }),
  createRoute({ ...inShell, path: '$', component: NotFound }),
];
const routeTree = root.addChildren([...doorways, shell.addChildren(pages)]);

function ToOverview() {
  return <Navigate to="/" replace />;
}

export function createConsoleRouter(history?: RouterHistory) {
  return createRouter({
    routeTree,
    history,
    // By default values are read as JSON, and a prefix such as 1e3 would become the number 1000.
    parseSearch: (text) => Object.fromEntries(new URLSearchParams(text)),
    stringifySearch: (search: Record<string, string | undefined>) => {
      const query = new URLSearchParams();
      for (const [name, value] of Object.entries(search)) {
        if (value) query.set(name, value);
      }
      return query.size > 0 ? `?${query.toString()}` : '';
    },
    defaultPendingComponent: Loading,
    defaultNotFoundComponent: NotFound,
    defaultErrorComponent: ({ error }) => <Failure error={error} retry={() => location.reload()} />,
  });
}

export type ConsoleRouter = ReturnType<typeof createConsoleRouter>;

declare module '@tanstack/react-router' {
  interface Register {
    router: ConsoleRouter;
  }
}
