import type { ListedVersion } from '../api/types';
import { dateTime } from '../common/format';

/** Nothing once it has run out. The browser's clock only chooses the words: the service decides. */
export function retentionOf({ retentionMode: mode, retainedUntil }: ListedVersion) {
  if (!mode || !retainedUntil || Date.parse(retainedUntil) <= Date.now()) return undefined;
  return { mode, words: `in ${mode} mode until ${dateTime(retainedUntil)}` };
}
