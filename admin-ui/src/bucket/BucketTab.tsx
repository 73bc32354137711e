import { Alert } from '@mantine/core';
import { GlobeIcon } from '@phosphor-icons/react';
import { Loaded } from '../common/Loaded';
import { useVolume } from '../volumes/useVolumes';
import { CorsCard } from './CorsCard';
import { LabelsCard } from './LabelsCard';
import { LifecycleCard } from './LifecycleCard';
import { PolicyCard } from './PolicyCard';
import { PublicAccessCard } from './PublicAccessCard';
import { useBucket } from './useBucket';
import { VersioningCard } from './VersioningCard';

export function BucketTab() {
  const { name } = useVolume();
  return (
    <Loaded query={useBucket(name)}>
      {(bucket) => (
        <>
          {bucket.publicThrough.length > 0 && (
            <Alert color="red" title="This bucket is public" icon={<GlobeIcon />}>
              Its {bucket.publicThrough.map((cause) => (cause === 'acl' ? 'ACL' : cause)).join(' and its ')}{' '}
              {bucket.publicThrough.length > 1 ? 'let' : 'lets'} in people who have no grant. Blocking public
              access stops that.
            </Alert>
          )}
          <VersioningCard bucket={bucket} />
          <PublicAccessCard bucket={bucket} />
          <PolicyCard bucket={bucket} />
          <LifecycleCard bucket={bucket} />
          <CorsCard bucket={bucket} />
          <LabelsCard bucket={bucket} />
        </>
      )}
    </Loaded>
  );
}
