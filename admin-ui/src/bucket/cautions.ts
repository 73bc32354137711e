import type { BucketDetails, LifecycleSetting, LockSetting } from '../api/types';
import { counted } from '../common/format';

export function lockPeriod({ days, years = 0 }: LockSetting) {
  return days ? counted(days, 'day') : counted(years, 'year');
}

export function heedsPublicAcls({ publicAccessBlock, ownership }: BucketDetails) {
  return !publicAccessBlock?.ignorePublicAcls && ownership !== 'bucket-owner-enforced';
}

function expiresEverything(rule: LifecycleSetting) {
  const filtered = [rule.prefix, rule.tags?.length, rule.largerThanBytes, rule.smallerThanBytes].some(
    Boolean,
  );
  return rule.enabled && !filtered && (rule.expireAfterDays ?? rule.expireOn) !== undefined;
}

function same(one: unknown, other: unknown) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** What has to be confirmed about a change: all that cannot be undone, or makes data public. */
export function cautionsOf(before: BucketDetails, after: BucketDetails) {
  const lock = after.objectLock;
  const opens = (cause: string) =>
    after.publicThrough.includes(cause) && !before.publicThrough.includes(cause);
  return [
    lock &&
      !before.objectLock &&
      'Object lock can never be turned off again, and versioning can then never be suspended.',
    lock?.mode === 'compliance' &&
      !same(lock, before.objectLock) &&
      `Nobody, not even an administrator, will be able to delete a new version for ${lockPeriod(lock)}, or this volume while it holds one.`,
    (opens('policy') || (after.publicThrough.includes('policy') && after.policy !== before.policy)) &&
      'The policy makes this bucket public: anyone who can reach a gateway gets what it allows, with no login.',
    opens('acl') && 'The ACL makes this bucket public: it gives access to people whom it does not name.',
    heedsPublicAcls(after) &&
      !heedsPublicAcls(before) &&
      'Any object that has a public ACL of its own becomes public.',
    after.lifecycle.some(
      (rule) => expiresEverything(rule) && !before.lifecycle.some((old) => same(old, rule)),
    ) &&
      'This rule has no filter: it expires every object in the bucket, including those that are there now.',
  ].filter((caution) => typeof caution === 'string');
}
