import { Checkbox, Fieldset, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core';
import type { LifecycleSetting } from '../api/types';
import { exactBytes } from '../common/format';
import { parseSize, parseWhole, unlessBlank } from '../common/parse';
import { BucketForm, useBucketForm } from './BucketForm';
import type { RuleFormProps } from './RuleCard';
import { TagsInput } from './TagsInput';

const EXPIRIES = [
  { value: 'never', label: 'Keep them' },
  { value: 'age', label: 'Expire them at an age' },
  { value: 'date', label: 'Expire them from a date' },
  { value: 'markers', label: 'Keep them, and remove lone delete markers' },
];

function expiryOf(rule: LifecycleSetting): string {
  if (rule.expireAfterDays) return 'age';
  if (rule.expireOn) return 'date';
  return rule.expireLoneMarkers ? 'markers' : 'never';
}

function valuesOf(rule: LifecycleSetting) {
  const size = (value?: number) => (value === undefined ? '' : exactBytes(value));
  return {
    id: rule.id ?? '',
    enabled: rule.enabled ?? true,
    prefix: rule.prefix ?? '',
    tags: rule.tags ?? [],
    largerThanBytes: size(rule.largerThanBytes),
    smallerThanBytes: size(rule.smallerThanBytes),
    expiry: expiryOf(rule),
    expireAfterDays: String(rule.expireAfterDays ?? ''),
    expireOn: rule.expireOn ?? '',
    noncurrentDays: String(rule.noncurrentDays ?? ''),
    noncurrentKept: String(rule.noncurrentKept ?? ''),
    abortUploadsAfterDays: String(rule.abortUploadsAfterDays ?? ''),
  };
}

function ruleOf(values: ReturnType<typeof valuesOf>): LifecycleSetting {
  const size = (field: 'largerThanBytes' | 'smallerThanBytes') =>
    unlessBlank(values[field], (text) => parseSize(field, text));
  const whole = (field: 'noncurrentDays' | 'noncurrentKept' | 'abortUploadsAfterDays') =>
    unlessBlank(values[field], (text) => parseWhole(field, text, 9));
  return {
    id: values.id.trim(),
    enabled: values.enabled,
    prefix: values.prefix,
    tags: values.tags,
    largerThanBytes: size('largerThanBytes'),
    smallerThanBytes: size('smallerThanBytes'),
    expireAfterDays:
      values.expiry === 'age' ? parseWhole('expireAfterDays', values.expireAfterDays, 9) : undefined,
    expireOn: values.expiry === 'date' ? values.expireOn : undefined,
    expireLoneMarkers: values.expiry === 'markers' ? true : undefined,
    noncurrentDays: whole('noncurrentDays'),
    noncurrentKept: whole('noncurrentKept'),
    abortUploadsAfterDays: whole('abortUploadsAfterDays'),
  };
}

export function LifecycleForm({ bucket, rule, saving }: RuleFormProps<LifecycleSetting>) {
  const form = useBucketForm(bucket, valuesOf(rule), (values) => saving(ruleOf(values)));
  return (
    <BucketForm form={form}>
      <TextInput label="Name" data-autofocus {...form.input('id')} />
      <Fieldset legend="Applies to objects that meet all of these">
        <Stack gap="xs">
          <SimpleGrid cols={3}>
            <TextInput label="Key starts with" {...form.input('prefix')} />
            <TextInput label="Larger than" placeholder="Such as 1 MiB" {...form.input('largerThanBytes')} />
            <TextInput label="Smaller than" {...form.input('smallerThanBytes')} />
          </SimpleGrid>
          <TagsInput {...form.input('tags')} />
        </Stack>
      </Fieldset>
      <Fieldset legend="Does">
        <SimpleGrid cols={2} verticalSpacing="xs">
          <NativeSelect label="Current objects" data={EXPIRIES} {...form.input('expiry')} />
          <div>
            {form.values.expiry === 'age' && (
              <TextInput label="Age in days" inputMode="numeric" {...form.input('expireAfterDays')} />
            )}
            {form.values.expiry === 'date' && (
              <TextInput label="Date (UTC)" type="date" {...form.input('expireOn')} />
            )}
          </div>
          <TextInput
            label="Days to keep old versions"
            placeholder="For ever"
            inputMode="numeric"
            {...form.input('noncurrentDays')}
          />
          <TextInput
            label="Old versions to keep regardless"
            placeholder="None"
            inputMode="numeric"
            {...form.input('noncurrentKept')}
          />
          <TextInput
            label="Days to keep unfinished uploads"
            inputMode="numeric"
            {...form.input('abortUploadsAfterDays')}
          />
        </SimpleGrid>
      </Fieldset>
      <Checkbox
        label="Enabled"
        description="It applies to what is already stored, too."
        {...form.input('enabled', { type: 'checkbox' })}
      />
    </BucketForm>
  );
}
