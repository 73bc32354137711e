import { Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { Choices } from '../common/Choices';
import { DialogButton } from '../common/DialogButton';
import { Section } from '../common/Page';
import { parseWhole } from '../common/parse';
import { Facts } from '../common/values';
import { useVolume } from '../volumes/useVolumes';
import { BucketForm, ChangeButton, useBucketForm, type OfBucket } from './BucketForm';
import { lockPeriod } from './cautions';

const STATES: Record<string, string> = {
  off: 'Off: what is overwritten or deleted is lost',
  enabled: 'Enabled: what is overwritten or deleted is kept',
  suspended: 'Suspended: old versions stay, and no new ones are kept',
};

const MODES = {
  none: { label: 'None', about: 'A version is locked only if its writer asks for that.' },
  governance: { label: 'Governance', about: 'The owner and administrators can still delete a version.' },
  compliance: { label: 'Compliance', about: 'Nobody can delete a version, or shorten its retention.' },
};

export function VersioningCard({ bucket }: OfBucket) {
  const { manages, endToEnd } = useVolume();
  const lock = bucket.objectLock;
  if (endToEnd) return <Section title="Versions" about="An end-to-end volume cannot keep versions." />;
  return (
    <Section
      title="Versions"
      about="Old versions take space, and count toward the quota, until someone or a lifecycle rule deletes them."
      actions={manages && <Actions bucket={bucket} />}
    >
      <Facts
        of={{
          Versioning: STATES[bucket.versioning],
          'Object lock': lock ? 'On, for good' : 'Off',
          'Default retention': lock && (lock.mode ? `${lockPeriod(lock)}, in ${lock.mode} mode` : 'None'),
        }}
      />
    </Section>
  );
}

function Actions({ bucket }: OfBucket) {
  if (bucket.versioning !== 'enabled') {
    return (
      <ChangeButton
        label="Enable versioning"
        title="Keep old versions?"
        bucket={bucket}
        request={{ versioning: 'enabled' }}
      >
        From now on, what is overwritten or deleted is kept. Versioning can be suspended later, but never
        turned off.
      </ChangeButton>
    );
  }
  const label = bucket.objectLock ? 'Default retention' : 'Turn on object lock';
  return (
    <>
      {!bucket.objectLock && (
        <ChangeButton
          label="Suspend versioning"
          title="Suspend versioning?"
          bucket={bucket}
          request={{ versioning: 'suspended' }}
        >
          The versions that are there stay. What is stored from now on is lost when it is overwritten or
          deleted.
        </ChangeButton>
      )}
      <DialogButton label={label} title={label}>
        <LockForm bucket={bucket} />
      </DialogButton>
    </>
  );
}

function LockForm({ bucket }: OfBucket) {
  const { mode = 'none', days, years } = bucket.objectLock ?? {};
  const form = useBucketForm(
    bucket,
    { mode, period: String(days ?? years ?? 30), unit: years ? 'years' : 'days' },
    (values) => ({
      objectLock:
        values.mode === 'none'
          ? {}
          : { mode: values.mode, [values.unit]: parseWhole('period', values.period, 5) },
    }),
  );
  return (
    <BucketForm form={form}>
      <Text>Versions that are already there keep the retention that they have.</Text>
      <Choices
        label="Retention of each new version"

        of={MODES}
        {...form.input('mode')}
      />
      {form.values.mode !== 'none' && (
        <Group grow align="flex-start">
          <TextInput label="Period" inputMode="numeric" {...form.input('period')} />
          <NativeSelect label="Unit" data={['days', 'years']} {...form.input('unit')} />
        </Group>
      )}
    </BucketForm>
  );
}
