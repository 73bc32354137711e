import { SimpleGrid } from '@mantine/core';
import type { Overview } from '../api/types';
import { timedSteps } from '../charts/series';
import { ThroughputChart } from '../charts/ThroughputChart';
import { bytes, count, counted, decimal, percent, rate } from '../common/format';
import { Loaded } from '../common/Loaded';
import { Page } from '../common/Page';
import { Stat } from '../common/values';
import { RecoveryKit } from '../recovery/RecoveryKit';
import { RollbackAlert } from '../recovery/RollbackAlert';
import { useMe } from '../session/useSession';
import { FirstSteps } from './FirstSteps';
import { HealthCard } from './HealthCard';
import { useHealth, useOverview } from './useOverview';
import { Verdict } from './Verdict';
import { AdviceCard, JobsCard, LargestCard } from './cards';

export function OverviewPage() {
  const me = useMe();
  const overview = useOverview();
  const health = useHealth(me.seesAll);
  return (
    <Page title="Overview">
      <Loaded query={overview}>
        {(data) => (
          <>
            {!overview.error && (
              <Verdict openEvents={data.openEvents} health={me.seesAll ? health : undefined} />
            )}
            <RollbackAlert />
            <FirstSteps overview={data} />
            {me.administers && <RecoveryKit untilSaved />}
            {data.volumes > 0 && <Figures overview={data} nowMillis={overview.dataUpdatedAt} />}
            <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg">
              {me.seesAll && <HealthCard health={health} />}
              <AdviceCard advice={data.advice} />
              <LargestCard use={data.use} />
              <JobsCard />
            </SimpleGrid>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ overview, nowMillis }: { overview: Overview; nowMillis: number }) {
  const steps = timedSteps(overview.traffic, nowMillis);
  const lastMinute = steps.slice(-60 / overview.traffic.stepSeconds);
  const perSecond = (field: 'readBytes' | 'writtenBytes' | 'requests') =>
    sum(lastMinute, (step) => step[field]) /
    Math.max(
      1,
      sum(lastMinute, (step) => step.seconds),
    );
  const logical = sum(overview.use, (use) => use.logicalBytes);
  const integrity = sum(overview.use, (use) => use.integrityBytes);
  const unmeasured = overview.volumes - overview.use.length;
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }} spacing="lg">
        <Stat
          label="Data stored"
          value={bytes(logical)}
          note={
            unmeasured > 0
              ? `Still measuring ${counted(unmeasured, 'volume')}`
              : `In ${counted(overview.volumes, 'volume')}`
          }
        />
        <Stat
          label="Objects"
          value={count(sum(overview.use, (use) => use.objects ?? 0))}
          note="In all object volumes"
        />
        <Stat
          label="Integrity data"
          value={bytes(integrity)}
          note={`${percent(logical && integrity / logical)} on top of the data`}
        />
        <Stat
          label="Last minute"
          value={rate(perSecond('readBytes') + perSecond('writtenBytes'))}
          note={`${decimal(perSecond('requests'))} requests a second`}
        />
      </SimpleGrid>
      <ThroughputChart about="All volumes, over the last 15 minutes" steps={steps} />
    </>
  );
}

function sum<T>(rows: T[], value: (row: T) => number) {
  return rows.reduce((total, row) => total + value(row), 0);
}
