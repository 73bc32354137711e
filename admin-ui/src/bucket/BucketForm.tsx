import { Alert, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { WarningIcon } from '@phosphor-icons/react';
import { use, useState, type ReactNode } from 'react';
import type { BucketDetails } from '../api/types';
import { CloseDialog, DialogButton, type ButtonLook } from '../common/DialogButton';
import { ServerForm, useServerForm } from '../common/ServerForm';
import { cautionsOf } from './cautions';
import { changeBucket, type BucketRequest } from './useBucket';

export interface OfBucket {
  bucket: BucketDetails;
}

/** The service says what a change would lead to, and if that calls for caution it waits for a confirmation. */
export function useBucketForm<V extends Record<string, unknown>>(
  bucket: BucketDetails,
  initial: V,
  requestOf: (values: V) => BucketRequest,
) {
  const closeDialog = use(CloseDialog);
  const [asked, setAsked] = useState<{ about: string; cautions: string[] }>();
  const [typed, setTyped] = useState('');
  const cautionsFor = (values: V) => (asked?.about === JSON.stringify(values) ? asked.cautions : []);
  const form = useServerForm({
    initial,
    staysOpen: true,
    send: async (values) => {
      const request = requestOf(values);
      if (cautionsFor(values).length === 0) {
        const cautions = cautionsOf(bucket, await changeBucket(bucket.volume, request, { dryRun: true }));
        if (cautions.length > 0) {
          setAsked({ about: JSON.stringify(values), cautions });
          setTyped('');
          return;
        }
      }
      await changeBucket(bucket.volume, request);
      notifications.show({ message: 'The bucket’s settings are changed.' });
      closeDialog?.();
    },
  });
  return { ...form, name: bucket.volume, cautions: cautionsFor(form.values), typed, setTyped };
}

interface Props {
  form: Omit<ReturnType<typeof useBucketForm>, 'values' | 'input'>;
  submit?: string;
  children: ReactNode;
}

export function BucketForm({ form, submit = 'Save', children }: Props) {
  const cautious = form.cautions.length > 0;
  return (
    <ServerForm
      form={form}
      submit={submit}
      danger={cautious}
      disabled={cautious && form.typed.trim() !== form.name}
    >
      {children}
      {cautious && (
        <>
          <Alert color="yellow" title="Nothing is changed yet" icon={<WarningIcon />}>
            <Stack gap="xs">
              {form.cautions.map((caution) => (
                <Text key={caution}>{caution}</Text>
              ))}
            </Stack>
          </Alert>
          <TextInput
            label={`Type ${form.name} to confirm`}
            autoComplete="off"
            autoFocus
            value={form.typed}
            onChange={({ currentTarget }) => form.setTyped(currentTarget.value)}
          />
        </>
      )}
    </ServerForm>
  );
}

interface Fixed extends OfBucket {
  request: BucketRequest;
  /** What will happen. */
  children: ReactNode;
}

/** For a change that has nothing to fill in. */
export function ChangeButton({
  bucket,
  request,
  children,
  ...button
}: Fixed & ButtonLook & { title: string }) {
  return (
    <DialogButton {...button}>
      <FixedForm {...{ bucket, request, children }} submit={button.label} />
    </DialogButton>
  );
}

function FixedForm({ bucket, request, submit, children }: Fixed & { submit: string }) {
  return (
    <BucketForm form={useBucketForm(bucket, {}, () => request)} submit={submit}>
      <Text>{children}</Text>
    </BucketForm>
  );
}
