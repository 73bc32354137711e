import { Group, Table, VisuallyHidden } from '@mantine/core';
import type { Key, ReactNode } from 'react';

export interface Column<T> {
  title: string;
  cell: (row: T) => ReactNode;
  numeric?: boolean;
  width?: string;
  /** Left out on a narrow screen. */
  optional?: boolean;
}

interface Props<T> {
  label: string;
  rows: T[];
  keyOf: (row: T) => Key;
  columns: Column<T>[];
  actions?: false | ((row: T) => ReactNode);
  empty: ReactNode;
}

export function DataTable<T>({ label, rows, keyOf, columns, actions, empty }: Props<T>) {
  if (rows.length === 0) return empty;
  const layout = (column: Column<T>) => ({
    w: column.width,
    visibleFrom: column.optional ? 'md' : undefined,
    className: column.numeric ? 'numeric' : undefined,
  });
  return (
    <Table aria-label={label} verticalSpacing="xs" highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          {columns.map((column) => (
            <Table.Th key={column.title} {...layout(column)}>
              {column.title}
            </Table.Th>
          ))}
          {actions && (
            <Table.Th>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={keyOf(row)}>
            {columns.map((column) => (
              <Table.Td key={column.title} {...layout(column)}>
                {column.cell(row)}
              </Table.Td>
            ))}
            {actions && (
              <Table.Td w={1} py={0}>
                <Group gap={6} justify="flex-end" w="max-content" ml="auto" className="row-actions">
                  {actions(row)}
                </Group>
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
