// Values and times as text, and back.

/** @import { Type, Value } from './format.js' */

/**
 * @typedef {object} Surroundings What it takes to put a value into words.
 * @property {number} time the game time, from which a timer is counted
 * @property {(entity: string) => string | null | undefined} nameOf
 */

/**
 * @param {number} number
 * @param {number} digits
 */
const rounded = (number, digits) => Number(number.toPrecision(digits));

/** @param {number} microseconds */
export function formatDuration(microseconds) {
  if (microseconds >= 1e8) return `${Math.round(microseconds / 1e6)} s`;
  if (microseconds >= 1e6) return `${rounded(microseconds / 1e6, 3)} s`;
  if (microseconds >= 1e3 || !microseconds) return `${rounded(microseconds / 1e3, 3)} ms`;
  return `${rounded(microseconds, 3)} µs`;
}

/** @param {number} microseconds */
export function formatClock(microseconds) {
  const milliseconds = Math.floor(microseconds / 1e3);
  return `${Math.floor(milliseconds / 6e4)}:${(milliseconds % 6e4 / 1e3).toFixed(3).padStart(6, '0')}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * The fewest digits that tell a float from its neighbours.
 * @param {Value} value
 */
export function exactFloat(value) {
  if (typeof value !== 'number' || Number.isInteger(value)) return String(value);
  let digits = 1;
  while (digits < 9 && Math.fround(rounded(value, digits)) !== Math.fround(value)) digits++;
  return String(rounded(value, digits));
}

/**
 * Three decimals, unless that would make it look like a rounder number: `health == 1` must not fail with "health = 1".
 * @param {Value} value
 */
function formatFloat(value) {
  const short = typeof value === 'number' && Math.abs(value) >= 0.1 ? value.toFixed(3) : '0';
  return short.endsWith('0') ? exactFloat(value) : short;
}

/**
 * @param {Value} value
 * @param {Type | undefined} type
 * @param {Surroundings} surroundings
 * @returns {string}
 */
export function formatValue(value, type, surroundings) {
  if (value === null) return 'none';
  if (Array.isArray(value)) return formatParts(value, type, surroundings);
  switch (type) {
    case 'float':
      return formatFloat(value);
    case 'string':
      return JSON.stringify(value);
    case 'entity':
      return `${surroundings.nameOf(String(value)) ?? ''} #${value}`.trimStart();
    case 'timer': {
      const left = Number(value) - surroundings.time;
      return left > 0 ? `in ${formatDuration(left)}` : 'ended';
    }
    default:
      return String(value);
  }
}

/**
 * @param {Value[]} parts
 * @param {Type | undefined} type
 * @param {Surroundings} surroundings
 */
function formatParts(parts, type, surroundings) {
  if (typeof type === 'object' && 'record' in type) {
    const fields = type.record.map(([name, of], i) => `${name}: ${formatValue(parts[i], of, surroundings)}`);
    return `{${fields.join(', ')}}`;
  }
  if (typeof type === 'object' && 'list' in type) {
    return `[${parts.map(item => formatValue(item, type.list, surroundings)).join(', ')}]`;
  }
  return `(${parts.map(formatFloat).join(', ')})`;
}

/**
 * @param {Type} type
 * @returns {string}
 */
export function formatType(type) {
  if (typeof type === 'string') return type;
  return 'enum' in type ? type.enum.join(' | ') : 'list' in type ? `list of ${formatType(type.list)}` : 'record';
}

/**
 * @typedef {object} Notation How the user types a value other than none.
 * @property {string} hint
 * @property {string[]} [choices]
 * @property {(text: string, time: number) => Value | undefined} parse gives undefined for a mistake
 * @property {(value: Value, time: number) => string} [print]
 */

/** @param {string} text */
function parseFloat32(text) {
  if (['nan', 'inf', '-inf'].includes(text.trim())) return text.trim();
  return text.trim() && Number.isFinite(Math.fround(Number(text))) ? Number(text) : undefined;
}

/** @type {Notation} */
const IDENTIFIER = {
  hint: 'a whole number from 0',
  parse(text) {
    const digits = /^\s*#?(\d+)\s*$/.exec(text)?.[1];
    return digits && BigInt(digits) < 2n ** 64n ? digits : undefined;
  },
};

/** @type {Record<Extract<Type, string>, Notation>} */
const NOTATIONS = {
  bool: {
    hint: 'true or false',
    choices: ['true', 'false'],
    parse: text => text === 'true' || (text === 'false' ? false : undefined),
  },
  int: {
    hint: 'a whole number of 32 bits',
    parse: text => text.trim() && (Number(text) | 0) === Number(text) ? Number(text) : undefined,
  },
  float: { hint: 'a number', parse: parseFloat32, print: exactFloat },
  string: {
    hint: 'text',
    parse: text => /^"(.*)"$/s.exec(text)?.[1] ?? text,
    print: value => `"${value}"`,
  },
  entity: IDENTIFIER,
  opaque: IDENTIFIER,
  vector: {
    hint: 'two or three numbers, such as 4, 2',
    parse(text) {
      const parts = text.split(/[\s,;()[\]]+/).filter(Boolean).map(parseFloat32), [x, y, z] = [...parts, 0];
      return parts.length > 3 || x === undefined || y === undefined || z === undefined ? undefined : [x, y, z];
    },
    print: value => [value].flat().map(exactFloat).join(', '),
  },
  timer: {
    hint: 'the milliseconds that are left',
    parse: (text, time) => /^\s*\d{1,12}(\.\d+)?\s*$/.test(text) ? time + Math.round(Number(text) * 1e3) : undefined,
    print: (value, time) => String(Math.max(Math.round((Number(value) - time) / 1e3), 0)),
  },
};

/**
 * @param {Type} type
 * @returns {Notation | undefined} none for a list or a record, which cannot be set
 */
export function notationOf(type) {
  if (typeof type === 'string') return NOTATIONS[type];
  if (!('enum' in type)) return undefined;
  return {
    hint: `one of ${type.enum.join(', ')}`,
    choices: type.enum,
    parse: text => type.enum.find(name => name === text.trim()),
  };
}
