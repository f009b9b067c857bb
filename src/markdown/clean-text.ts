/* eslint-disable no-control-regex -- this module removes control characters */
import { MAY_HOLD_SECRET, redactLine } from './redaction/redact-line.ts';

const TERMINAL_ESCAPE =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,8}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b\([A-Z]/g;
/** Includes bidirectional controls, which can disguise text, and characters that XML forbids. */
const CONTROL_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;
const LINE_END = /\r\n?|[\u2028\u2029]/g;

/** Removes e-mail addresses, URL credentials, and control characters other than `\n` and tab. */
export function cleanText(text: string): string {
  const printable = text.replace(LINE_END, '\n').replace(TERMINAL_ESCAPE, '').replace(CONTROL_CHARACTER, '');
  return MAY_HOLD_SECRET.test(printable) ? printable.replace(/.+/g, redactLine) : printable;
}
