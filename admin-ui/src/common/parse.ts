import { ApiError } from '../api/client';

function refusal(field: string, sentence: string) {
  return new ApiError(sentence, 400, field);
}

/** Sizes as the command line takes them: K, M, G and so on are powers of 1024, however spelt. */
export function parseSize(field: string, text: string) {
  const size = /^(\d+(?:\.\d+)?)\s*(?:([KMGTPE])I?)?B?$/.exec(text.trim().toUpperCase());
  if (!size) throw refusal(field, 'Give a size such as 512 MiB or 1.5 TiB.');
  const value = Number(size[1]) * 1024 ** (size[2] ? 'KMGTPE'.indexOf(size[2]) + 1 : 0);
  if (value > Number.MAX_SAFE_INTEGER) throw refusal(field, 'That size is too large.');
  if (!Number.isInteger(value)) throw refusal(field, 'That size is not a whole number of bytes.');
  return value;
}

/** A size for each second, with or without /s. */
export function parseRate(field: string, text: string) {
  return parseSize(field, text.replace(/\/s\s*$/i, ''));
}

export function parseWhole(field: string, text: string, mostDigits = 10) {
  const digits = text.trim();
  if (!/^\d+$/.test(digits) || digits.length > mostDigits)
    throw refusal(field, `Give a whole number, of at most ${String(mostDigits)} digits.`);
  return Number(digits);
}

/** For a field that may be left empty. */
export function unlessBlank<T>(text: string, parse: (text: string) => T) {
  return text.trim() ? parse(text) : undefined;
}

export const DAY_SECONDS = 86_400;
