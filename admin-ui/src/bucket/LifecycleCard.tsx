import { Badge, Group, Text } from '@mantine/core';
import type { LifecycleSetting } from '../api/types';
import { bytes, count, counted } from '../common/format';
import { Verbatim } from '../common/values';
import type { OfBucket } from './BucketForm';
import { LifecycleForm } from './LifecycleForm';
import { RuleCard } from './RuleCard';

export function LifecycleCard({ bucket }: OfBucket) {
  return (
    <RuleCard
      bucket={bucket}
      setting="lifecycle"
      title="Lifecycle"
      noun="lifecycle rule"
      about={
        bucket.versioning === 'enabled'
          ? 'Deletes by age. An object that expires becomes an old version; an old version that is deleted is lost for good.'
          : 'Deletes by age. An object that expires is lost for good.'
      }
      form={LifecycleForm}
      columns={[
        {
          title: 'Name',
          cell: (rule) => (
            <Group gap="xs">
              <Verbatim>{rule.id ?? ''}</Verbatim>
              {!rule.enabled && <Badge color="gray">Off</Badge>}
            </Group>
          ),
        },
        { title: 'Applies to', cell: (rule) => lines(filtersOf(rule), 'Every object') },
        { title: 'Does', cell: (rule) => lines(actionsOf(rule), 'Nothing') },
      ]}
    />
  );
}

function lines(sentences: unknown[], otherwise: string) {
  const present = sentences.filter((sentence) => typeof sentence === 'string');
  if (present.length === 0) return otherwise;
  return present.map((sentence) => (
    <Text key={sentence}>
      <Verbatim>{sentence}</Verbatim>
    </Text>
  ));
}

function filtersOf({ prefix, tags = [], largerThanBytes, smallerThanBytes }: LifecycleSetting) {
  return [
    prefix && `Keys that start with “${prefix}”`,
    ...tags.map(({ key = '', value = '' }) => `Tagged ${key}=${value}`),
    largerThanBytes !== undefined && `Larger than ${bytes(largerThanBytes)}`,
    smallerThanBytes && `Smaller than ${bytes(smallerThanBytes)}`,
  ];
}

function actionsOf(rule: LifecycleSetting) {
  const kept = rule.noncurrentKept ? `, but for the newest ${count(rule.noncurrentKept)}` : '';
  return [
    rule.expireAfterDays && `Expires objects after ${counted(rule.expireAfterDays, 'day')}`,
    rule.expireOn && `Expires objects from ${rule.expireOn}`,
    rule.expireLoneMarkers && 'Removes delete markers that hide nothing',
    rule.noncurrentDays && `Deletes old versions after ${counted(rule.noncurrentDays, 'day')}${kept}`,
    rule.abortUploadsAfterDays &&
      `Aborts unfinished uploads after ${counted(rule.abortUploadsAfterDays, 'day')}`,
  ];
}
