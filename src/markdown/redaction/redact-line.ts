import { findAddresses } from './find-addresses.ts';
import { findDriverPasswords, findSecretParameters, findUserInfo } from './find-credentials.ts';
import { applyEdits, createDecodedView, createRenderedView, type Edit, type TextView } from './text-view.ts';

/** An `@`, possibly encoded, or a parameter that may hold a secret. Other text needs no redaction. */
export const MAY_HOLD_SECRET =
  /\S[@＠]|%(?:25){0,3}40|#0*64;|#x0*40;|commat;|\\u0040|(?:token|key|secret|password|passwd|pwd)(?:=|%3d)/i;

function redactInView(text: string, createView: (text: string) => TextView, find: (text: string) => Edit[]): string {
  const view = createView(text);
  return applyEdits(text, find(view.text).map(view.toSourceEdit));
}

/** Removes credentials and e-mail addresses, also where encoding or Markdown disguises them. */
export function redactLine(line: string): string {
  if (!MAY_HOLD_SECRET.test(line)) return line;
  let text = line;
  for (const find of [findUserInfo, findDriverPasswords, findSecretParameters]) {
    // The source comes first, because a decoded `%20` or `%26` would end the secret early.
    text = redactInView(applyEdits(text, find(text)), createDecodedView, find);
  }
  // Each view hides some addresses: the rendered one lacks link destinations, and `%20` may be part of a name.
  for (const createView of [createRenderedView, createDecodedView])
    text = redactInView(text, createView, findAddresses);
  return applyEdits(text, findAddresses(text));
}
