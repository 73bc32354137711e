import { Checkbox, Group, Textarea, TextInput } from '@mantine/core';
import type { CorsSetting } from '../api/types';
import { parseWhole, unlessBlank } from '../common/parse';
import { Verbatim } from '../common/values';
import { BucketForm, useBucketForm, type OfBucket } from './BucketForm';
import { RuleCard, type RuleFormProps } from './RuleCard';

const METHODS = ['GET', 'HEAD', 'PUT', 'POST', 'DELETE'];

function listed(items: string[] = []) {
  return <Verbatim>{items.join(', ') || '–'}</Verbatim>;
}

function words(text: string) {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function CorsCard({ bucket }: OfBucket) {
  return (
    <RuleCard
      bucket={bucket}
      setting="cors"
      title="CORS"
      noun="CORS rule"
      about="Which other sites’ pages may call the bucket from a browser. It gives nobody access."
      form={CorsForm}
      columns={[
        { title: 'Origins', cell: (rule) => listed(rule.allowedOrigins) },
        { title: 'Methods', cell: (rule) => listed(rule.allowedMethods) },
        { title: 'Request headers', cell: (rule) => listed(rule.allowedHeaders) },
        { title: 'Exposed headers', cell: (rule) => listed(rule.exposedHeaders), optional: true },
        {
          title: 'Cached for',
          cell: ({ maxAgeSeconds }) => (maxAgeSeconds === undefined ? '–' : `${String(maxAgeSeconds)} s`),
          optional: true,
        },
      ]}
    />
  );
}

function CorsForm({ bucket, rule, saving }: RuleFormProps<CorsSetting>) {
  const form = useBucketForm(
    bucket,
    {
      origins: rule.allowedOrigins?.join('\n') ?? '',
      methods: rule.allowedMethods ?? ['GET', 'HEAD'],
      headers: rule.allowedHeaders?.join(', ') ?? '',
      exposed: rule.exposedHeaders?.join(', ') ?? '',
      age: String(rule.maxAgeSeconds ?? ''),
    },
    (values) =>
      saving({
        id: rule.id,
        allowedOrigins: words(values.origins),
        allowedMethods: values.methods,
        allowedHeaders: words(values.headers),
        exposedHeaders: words(values.exposed),
        maxAgeSeconds: unlessBlank(values.age, (text) => parseWhole('age', text, 9)),
      }),
  );
  return (
    <BucketForm form={form}>
      <Textarea
        label="Origins"
        description="One to a line, such as https://app.example.org, with no slash at the end. Each may have one *."
        rows={3}
        spellCheck={false}
        data-autofocus
        {...form.input('origins')}
      />
      <Checkbox.Group label="Methods" {...form.input('methods')}>
        <Group mt={6}>
          {METHODS.map((method) => (
            <Checkbox key={method} value={method} label={method} />
          ))}
        </Group>
      </Checkbox.Group>
      <TextInput
        label="Request headers"
        description="Those that a page may send, or * for any."
        {...form.input('headers')}
      />
      <TextInput
        label="Exposed headers"
        description="Those of a reply that it may read, such as ETag."
        {...form.input('exposed')}
      />
      <TextInput
        label="Seconds that a browser may remember this"
        inputMode="numeric"
        {...form.input('age')}
      />
    </BucketForm>
  );
}
