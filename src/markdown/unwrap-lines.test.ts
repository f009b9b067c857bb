import { expect, test } from 'vitest';
import { renderDescription } from '../../test/support/mdx.ts';

/** In each case, `~` marks a line break that is removed and `|` one that is preserved. */
test.each([
  'The scheduler now keeps a queue for each calendar, so that one slow~calendar no longer holds up all of the others that share its worker.~Nothing needs to be done.',
  'The `--drain` flag hands **every running job** on this worker over to~Tidewheel peers.',
  'Workers that lose their lease in the middle of a job now tell the~leader.|Calendars load faster.',
  '[worker] Update the base image to 1.2.3 for the fixes in its libraries|[leader] Update the base image to 1.2.4 for the fixes in its libraries',
  'Add a flag that sets how long a worker waits for its lease to end|Remove the flag that set how often a worker asks for a new lease',
  'add a flag that sets how long a worker waits for its lease to end|remove the flag that set how often a worker asks for a new lease',
  'To move the journal of a worker that has already been stopped, run:|tide journal move',
  'The flags that were deprecated in the last release are gone, namely,|--lease and --poll',
  'worker - Ensure that the certificate has the name of its own host|worker - Wait longer for the leader.',
  'Fixed the detection of mirrors in the script that builds the image|bumped the base image to 1.2',
  'fixes the detection of mirrors in the script that builds the image|enforces a checksum.',
  'Short lines|stay as they are.',
  'Two spaces after a line that is long enough to be wrapped keep the  |line break.',
])('%s', (text) => {
  const actual = renderDescription(text.replace(/[~|]/g, '\n')).replaceAll('<br>\n', '|');
  expect(actual).toBe(renderDescription(text.replaceAll('~', ' ').replace('  |', '|')));
});
