const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export function decimal(value: number) {
  return (value >= 100 ? whole : threeDigits).format(value);
}

export function count(value: number) {
  return whole.format(value);
}

export function counted(value: number, noun: string) {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function bytes(value: number) {
  let power = 0;
  while (power < UNITS.length - 1 && Math.round(value / 1024 ** power) >= 1024) power++;
  return `${decimal(value / 1024 ** power)} ${UNITS[power] ?? ''}`;
}

/** Unrounded, for a field that will be parsed again. */
export function exactBytes(value: number) {
  let power = 0;
  while (value > 0 && power < UNITS.length - 1 && value % 1024 ** (power + 1) === 0) power++;
  return `${String(value / 1024 ** power)} ${UNITS[power] ?? ''}`;
}

export function rate(bytesPerSecond: number) {
  return `${bytes(bytesPerSecond)}/s`;
}

export function percent(share: number) {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share >= 0.995) return '>99%';
  return `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;
}

export function micros(value: number) {
  if (value < 1e3) return `${decimal(value)} µs`;
  return value < 1e6 ? `${decimal(value / 1e3)} ms` : `${decimal(value / 1e6)} s`;
}

export function dateTime(time: string | number) {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

const relative = new Intl.RelativeTimeFormat('en');
const SPANS = [
  ['year', 365 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

export function fromNow(time: string) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const span = SPANS.find(([, length]) => Math.abs(seconds) >= length);
  return span ? relative.format(Math.round(seconds / span[1]), span[0]) : 'just now';
}

/** Spells out characters that would hide or reorder their neighbours, as "gpj.exe" can be made to. */
export function visible(text: string) {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
