import type { ReactNode } from 'react';
import type { BucketDetails } from '../api/types';
import { DataTable, type Column } from '../common/DataTable';
import { DialogButton } from '../common/DialogButton';
import { Empty } from '../common/Empty';
import { Section } from '../common/Page';
import { useVolume } from '../volumes/useVolumes';
import { ChangeButton, type OfBucket } from './BucketForm';
import { listRequest, type BucketRequest } from './useBucket';

export interface RuleFormProps<R> extends OfBucket {
  rule: R;
  /** The change that puts a rule in this one's place. */
  saving: (rule: R) => BucketRequest;
}

type Rule<K extends 'cors' | 'lifecycle'> = BucketDetails[K][number];

interface Props<K extends 'cors' | 'lifecycle'> extends OfBucket {
  setting: K;
  title: string;
  noun: string;
  about: string;
  columns: Column<Rule<K>>[];
  form: (props: RuleFormProps<Rule<K>>) => ReactNode;
}

/** A list of rules, each edited by itself. */
export function RuleCard<K extends 'cors' | 'lifecycle'>({
  bucket,
  setting,
  title,
  noun,
  about,
  columns,
  form: Form,
}: Props<K>) {
  const { manages } = useVolume();
  const rules: Rule<K>[] = bucket[setting];
  const request = (next: Rule<K>[]) => listRequest<'cors' | 'lifecycle'>(setting, next);
  const actions = (rule: Rule<K>) => {
    const index = rules.indexOf(rule);
    const row = { subject: `${noun} ${String(index + 1)}`, look: 'row' } as const;
    return (
      <>
        <DialogButton {...row} label="Edit" title={`Edit ${row.subject}`} size="lg">
          <Form bucket={bucket} rule={rule} saving={(next) => request(rules.with(index, next))} />
        </DialogButton>
        <ChangeButton
          {...row}
          label="Remove"
          title={`Remove ${row.subject}?`}
          bucket={bucket}
          request={request(rules.toSpliced(index, 1))}
        >
          It stops applying at once.
        </ChangeButton>
      </>
    );
  };
  return (
    <Section
      title={title}
      about={about}
      actions={
        manages && (
          <DialogButton label="Add" subject={noun} title={`New ${noun}`} size="lg">
            <Form bucket={bucket} rule={{}} saving={(next) => request([...rules, next])} />
          </DialogButton>
        )
      }
    >
      <DataTable
        label={title}
        rows={rules}
        // By content, so that an open form never passes to another rule when the list changes.
        keyOf={(rule) => `${String(rules.indexOf(rule))} ${JSON.stringify(rule)}`}
        empty={<Empty title="No rules" />}
        columns={columns}
        actions={manages && actions}
      />
    </Section>
  );
}
