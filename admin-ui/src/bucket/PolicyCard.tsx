import { Textarea } from '@mantine/core';
import { CopyBlock } from '../common/CopyBlock';
import { DialogButton } from '../common/DialogButton';
import { Empty } from '../common/Empty';
import { visible } from '../common/format';
import { Section } from '../common/Page';
import { useVolume } from '../volumes/useVolumes';
import { BucketForm, ChangeButton, useBucketForm, type OfBucket } from './BucketForm';

export function PolicyCard({ bucket }: OfBucket) {
  const { manages } = useVolume();
  return (
    <Section
      title="Policy"
      about="Allows more than the grants do, or denies what they allow."
      actions={
        manages && (
          <>
            <DialogButton label={bucket.policy ? 'Edit policy' : 'Add policy'} title="Policy" size="lg">
              <PolicyForm bucket={bucket} />
            </DialogButton>
            {bucket.policy && (
              <ChangeButton label="Remove policy" title="Remove the policy?" bucket={bucket} request="policy">
                What it allows ends, and so does what it denies.
              </ChangeButton>
            )}
          </>
        )
      }
    >
      {bucket.policy ? (
        <CopyBlock label="JSON" text={bucket.policy.replace(/[^\t\r\n]+/g, visible)} />
      ) : (
        <Empty title="No policy" />
      )}
    </Section>
  );
}

function PolicyForm({ bucket }: OfBucket) {
  const form = useBucketForm(bucket, { policy: bucket.policy ?? '' }, (values) => values);
  const example = {
    Version: '2012-10-17',
    Statement: [
      {
        Effect: 'Allow',
        Principal: { AWS: 'arn:aws:iam:::user/ada' },
        Action: 's3:GetObject',
        Resource: `arn:aws:s3:::${bucket.volume}/*`,
      },
    ],
  };
  return (
    <BucketForm form={form}>
      <Textarea
        label="JSON"
        description="As S3 takes it. Anything that would not take effect is refused."
        placeholder={JSON.stringify(example, null, 2)}
        rows={14}
        resize="vertical"
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 13 } }}
        data-autofocus
        {...form.input('policy')}
      />
    </BucketForm>
  );
}
