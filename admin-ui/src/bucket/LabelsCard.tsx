import { Checkbox, Text, TextInput } from '@mantine/core';
import { ApiError } from '../api/client';
import type { EncryptionSetting } from '../api/types';
import { Choices } from '../common/Choices';
import { DialogButton } from '../common/DialogButton';
import { Section } from '../common/Page';
import { Facts, Verbatim } from '../common/values';
import { useVolume } from '../volumes/useVolumes';
import { BucketForm, useBucketForm, type OfBucket } from './BucketForm';
import { TagsInput } from './TagsInput';
import { listRequest } from './useBucket';

const KINDS = {
  none: { label: 'Not set', about: 'Only what each upload asks for is recorded.' },
  aes: { label: 'AES256', about: 'New objects are reported as SSE-S3.' },
  kms: {
    label: 'aws:kms',
    about: 'They are reported as SSE-KMS. Any key id is an alias of the volume’s key.',
  },
};

function kindOf(encryption?: EncryptionSetting): keyof typeof KINDS {
  if (!encryption) return 'none';
  return encryption.kmsKeyId ? 'kms' : 'aes';
}

export function LabelsCard({ bucket }: OfBucket) {
  const { manages } = useVolume();
  const { tags, encryption } = bucket;
  return (
    <Section
      title="Tags and default encryption"
      about="What S3 clients are told. Every object is sealed under the volume’s key, whatever is set here."
      actions={
        manages && (
          <>
            <DialogButton label="Edit tags" title="Tags">
              <TagsForm bucket={bucket} />
            </DialogButton>
            <DialogButton label="Default encryption" title="Default encryption">
              <EncryptionForm bucket={bucket} />
            </DialogButton>
          </>
        )
      }
    >
      <Facts
        of={{
          Tags:
            tags.length === 0
              ? 'None'
              : tags.map(({ key = '', value = '' }) => (
                  <Text key={key}>
                    <Verbatim>{key}</Verbatim> = <Verbatim>{value}</Verbatim>
                  </Text>
                )),
          'Default encryption':
            KINDS[kindOf(encryption)].label + (encryption?.bucketKey ? ', with a bucket key' : ''),
          'KMS key id': encryption?.kmsKeyId,
        }}
      />
    </Section>
  );
}

function TagsForm({ bucket }: OfBucket) {
  const form = useBucketForm(bucket, { tags: bucket.tags }, ({ tags }) => listRequest('tags', tags));
  return (
    <BucketForm form={form}>
      <TagsInput {...form.input('tags')} />
    </BucketForm>
  );
}

function EncryptionForm({ bucket }: OfBucket) {
  const { kmsKeyId = '', bucketKey = false } = bucket.encryption ?? {};
  const form = useBucketForm(bucket, { kind: kindOf(bucket.encryption), kmsKeyId, bucketKey }, (values) => {
    if (values.kind !== 'kms') return values.kind === 'aes' ? { encryption: {} } : 'encryption';
    if (!values.kmsKeyId.trim()) throw new ApiError('Give a key id.', 400, 'kmsKeyId');
    return { encryption: { kmsKeyId: values.kmsKeyId.trim(), bucketKey: values.bucketKey } };
  });
  return (
    <BucketForm form={form}>
      <Choices label="Reported as" of={KINDS} {...form.input('kind')} />
      {form.values.kind === 'kms' && (
        <>
          <TextInput label="KMS key id" {...form.input('kmsKeyId')} />
          <Checkbox label="Report a bucket key" {...form.input('bucketKey', { type: 'checkbox' })} />
        </>
      )}
    </BucketForm>
  );
}
