import { Button, CloseButton, Group, Input, Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { BucketTag } from '../api/types';

interface Props {
  value?: BucketTag[];
  onChange: (tags: BucketTag[]) => void;
  error?: ReactNode;
}

export function TagsInput({ value: tags = [], onChange, error }: Props) {
  return (
    <Stack gap="xs" align="flex-start">
      {tags.map((tag, index) => {
        const subject = `tag ${String(index + 1)}`;
        const field = (part: keyof BucketTag, label: string) => (
          <TextInput
            aria-label={`${label} of ${subject}`}
            placeholder={label}
            flex={1}
            value={tag[part] ?? ''}
            onChange={({ currentTarget }) =>
              onChange(tags.with(index, { ...tag, [part]: currentTarget.value }))
            }
          />
        );
        return (
          <Group key={index} gap="xs" wrap="nowrap" w="100%">
            {field('key', 'Key')}
            {field('value', 'Value')}
            <CloseButton
              aria-label={`Remove ${subject}`}
              onClick={() => onChange(tags.toSpliced(index, 1))}
            />
          </Group>
        );
      })}
      {error && <Input.Error role="alert">{error}</Input.Error>}
      <Button variant="default" size="xs" onClick={() => onChange([...tags, { key: '', value: '' }])}>
        Add a tag
      </Button>
    </Stack>
  );
}
