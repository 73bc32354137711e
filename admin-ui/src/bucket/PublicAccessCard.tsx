import { Checkbox, Text } from '@mantine/core';
import type { AclEntry, BucketDetails, PublicAccessSetting } from '../api/types';
import { Choices, type Explained } from '../common/Choices';
import { DialogButton } from '../common/DialogButton';
import { Section } from '../common/Page';
import { Facts } from '../common/values';
import { useVolume } from '../volumes/useVolumes';
import { BucketForm, ChangeButton, useBucketForm, type OfBucket } from './BucketForm';
import { heedsPublicAcls } from './cautions';

const SWITCHES: [keyof PublicAccessSetting, string, string][] = [
  ['blockPublicAcls', 'Block public ACLs', 'Refuses new ones, on the bucket and on objects.'],
  ['ignorePublicAcls', 'Ignore public ACLs', 'Those that are there give nothing.'],
  ['blockPublicPolicy', 'Block public policies', 'Refuses a new one.'],
  [
    'restrictPublicBuckets',
    'Restrict public buckets',
    'A public policy gives nothing to people without a grant.',
  ],
];

const OWNERSHIPS: Explained = {
  unset: { label: 'Not set', about: 'Works as Object writer.' },
  'object-writer': { label: 'Object writer', about: 'Whoever stores an object owns it, and ACLs count.' },
  'bucket-owner-preferred': {
    label: 'Bucket owner preferred',
    about: 'The bucket’s owner gets what is stored with bucket-owner-full-control.',
  },
  'bucket-owner-enforced': {
    label: 'Bucket owner enforced',
    about: 'The bucket’s owner owns everything, and ACLs are off.',
  },
};

const GRANTEES: Record<string, string> = {
  'bucket-owner': 'The owner',
  'all-users': 'Anyone, with no login',
  'authenticated-users': 'Every user',
};

const PERMISSIONS: Record<string, string> = {
  read: 'list',
  write: 'store and delete',
  'read-acp': 'read the ACL',
  'write-acp': 'change the ACL',
  'full-control': 'full control',
};

function describeEntry({ grantee, user, permission }: AclEntry) {
  return `${GRANTEES[grantee] ?? `User ${user ?? ''}`}: ${PERMISSIONS[permission] ?? permission}`;
}

function verdict(bucket: BucketDetails) {
  if (bucket.publicThrough.length > 0) return 'Yes';
  return heedsPublicAcls(bucket) ? 'No, though an S3 client can give a single object a public ACL' : 'No';
}

export function PublicAccessCard({ bucket }: OfBucket) {
  const { manages } = useVolume();
  const on = SWITCHES.filter(([name]) => bucket.publicAccessBlock?.[name]).map(([, label]) => label);
  return (
    <Section
      title="Public access and ACLs"
      about="These add to the grants under Access. They do not affect share links."
      actions={
        manages && (
          <>
            <DialogButton label="Block public access" title="Block public access">
              <BlockForm bucket={bucket} />
            </DialogButton>
            <DialogButton label="Ownership" title="Who owns objects">
              <OwnershipForm bucket={bucket} />
            </DialogButton>
            {bucket.acl.some(({ grantee }) => grantee !== 'bucket-owner') && (
              <ChangeButton label="Reset ACL" title="Make the ACL private?" bucket={bucket} request="acl">
                The bucket’s ACL will name only its owner. Grants, the policy and the objects’ own ACLs stay.
              </ChangeButton>
            )}
          </>
        )
      }
    >
      <Facts
        of={{
          Public: verdict(bucket),
          'Public access block': on.join(' · ') || 'None',
          Ownership: OWNERSHIPS[bucket.ownership ?? 'object-writer']?.label,
          ACL:
            bucket.acl.length === 0
              ? 'Empty'
              : bucket.acl.map((entry, index) => <Text key={index}>{describeEntry(entry)}</Text>),
        }}
      />
    </Section>
  );
}

function BlockForm({ bucket }: OfBucket) {
  const form = useBucketForm(
    bucket,
    Object.fromEntries(SWITCHES.map(([name]) => [name, bucket.publicAccessBlock?.[name] ?? true])),
    (values) => (Object.values(values).includes(true) ? { publicAccessBlock: values } : 'publicAccessBlock'),
  );
  return (
    <BucketForm form={form}>
      {SWITCHES.map(([name, label, about]) => (
        <Checkbox key={name} label={label} description={about} {...form.input(name, { type: 'checkbox' })} />
      ))}
    </BucketForm>
  );
}

function OwnershipForm({ bucket }: OfBucket) {
  const form = useBucketForm(bucket, { ownership: bucket.ownership ?? 'unset' }, (values) =>
    values.ownership === 'unset' ? 'ownership' : values,
  );
  return (
    <BucketForm form={form}>
      <Choices label="Ownership" of={OWNERSHIPS} {...form.input('ownership')} />
    </BucketForm>
  );
}
