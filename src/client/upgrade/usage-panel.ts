import {
  formatMatchCount,
  groupMatches,
  groupUsagesByLine,
  NO_GUARANTEE_NOTICE,
} from '../../history/upgrade/usage/describe-matches.ts';
import {
  extractUsages,
  MAX_USAGE_BYTES,
  MAX_USAGE_MEGABYTES,
  type UsageSource,
} from '../../history/upgrade/usage/extract-usages.ts';
import { matchUsages, type UsageMatch } from '../../history/upgrade/usage/match-usages.ts';
import { formatCount, formatNumber } from '../../model/format.ts';
import { joinMarkup, markup, toHtml, type Content } from '../../site/templates/markup.ts';
import type { ShardChange } from '../../site/upgrade/shard-format.ts';
import type { Comparison } from './comparison.ts';

const TYPING_DELAY_MS = 200;
const SIZE_ERROR = `The input is over the limit of ${MAX_USAGE_MEGABYTES} MB, so nothing was checked. Use fewer or smaller files.`;

// The controls have no name and no form, so nothing can submit them. Spell checkers may upload text.
const PANEL = markup`
  <h2>Does this affect me?</h2>
  <p class="lead" id="usage-help">Paste or drop what you use, up to ${MAX_USAGE_MEGABYTES} MB, to see the notes that name it. 
    Nothing leaves your browser or enters the URL. ${NO_GUARANTEE_NOTICE}</p>
  <textarea rows="3" aria-label="Your manifests, configuration or command lines" aria-describedby="usage-help" 
    placeholder="Manifests, configuration or command lines" spellcheck="false" autocomplete="off" autocapitalize="off"></textarea>
  <p class="usage-files"><button type="button" data-choose>Choose files…</button><input type="file" multiple hidden>
    <button type="button" data-clear hidden>Clear</button><small></small></p>
  <p role="status"></p>
  <div></div>`;

function renderMatches({ renderEntry }: Comparison, matches: UsageMatch<ShardChange>[]): Content {
  const renderMatch = ({ entry, usages }: UsageMatch<ShardChange>): Content => {
    const lines = groupUsagesByLine(usages).map(({ names, location, line }) => {
      const marks = names.map((name) => markup`<mark>${name}</mark>`);
      return markup`<span class="usage">${joinMarkup(marks, ', ')} in ${location}: <code>${line}</code></span>`;
    });
    return renderEntry(entry, { footer: lines });
  };
  return groupMatches(matches).map(
    (group) => markup`
      <h3>${group.heading} <small>${formatNumber(group.matches.length)}</small></h3>
      <ul class="entries">${group.matches.map(renderMatch)}</ul>`,
  );
}

/** Returns null for a binary file or a directory. */
async function readFile(file: File): Promise<UsageSource | null> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    // PowerShell redirects output as UTF-16.
    const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
    return text.includes('\0') ? null : { file: file.name, text };
  } catch {
    return null;
  }
}

export interface UsagePanel {
  element: HTMLElement;
  /** Matches the input, which is kept in memory only, against `comparison`, and sets its `usageMatches`. */
  setComparison: (comparison: Comparison) => void;
}

/** Creates the "Does this affect me?" section. One panel serves all comparisons, so that its input is kept. */
export function createUsagePanel(): UsagePanel {
  const element = Object.assign(document.createElement('section'), { id: 'affects-you', innerHTML: PANEL.html });
  element.toggleAttribute('data-unfiltered');
  const [textarea, fileInput] = [element.querySelector('textarea'), element.querySelector('input')];
  const [chooseButton, clearButton] = element.querySelectorAll('button');
  const [fileList, status] = [element.querySelector('small'), element.querySelector('[role="status"]')];
  const results = element.lastElementChild;
  if (!textarea || !fileInput || !chooseButton || !clearButton || !fileList || !status || !results)
    throw new Error('PANEL lacks a control');
  let files: { size: number; name: string; source: UsageSource | null }[] = [];
  let comparison: Comparison | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const getByteCount = (): number => files.reduce((sum, { size }) => sum + size, new Blob([textarea.value]).size);

  const update = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (!comparison) return;
    const { entries, layout } = comparison;
    const isEmpty = textarea.value.trim() === '' && files.length === 0;
    clearButton.hidden = isEmpty;
    fileList.textContent = files.map(({ name, source }) => (source ? name : `${name} (not read)`)).join(', ');
    comparison.usageMatches = null;
    if (isEmpty) status.textContent = '';
    else if (getByteCount() > MAX_USAGE_BYTES) status.textContent = SIZE_ERROR;
    else {
      const usages = extractUsages([
        { file: null, text: textarea.value },
        ...files.flatMap(({ source }) => source ?? []),
      ]);
      comparison.usageMatches = matchUsages(entries, usages, (entry) => layout.formatBody(entry));
      const unreadNotice = files.some(({ source }) => !source) ? ' Directories and binary files are not read.' : '';
      status.textContent = `Looked for ${formatCount(usages.size, 'name')}. ${formatMatchCount(comparison.usageMatches)}${unreadNotice}`;
    }
    results.innerHTML = toHtml(renderMatches(comparison, comparison.usageMatches ?? []));
  };

  const addFiles = async (added: File[]): Promise<void> => {
    const isTooLarge = added.reduce((sum, { size }) => sum + size, getByteCount()) > MAX_USAGE_BYTES;
    const read = await Promise.all(
      added.map(async (file) => ({
        name: file.name,
        size: file.size,
        source: isTooLarge ? null : await readFile(file),
      })),
    );
    files = [...files, ...read];
    update();
  };

  textarea.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_DELAY_MS);
  });
  // "Copy as Markdown" must not see the previous input.
  textarea.addEventListener('blur', () => {
    if (timer !== undefined) update();
  });
  chooseButton.addEventListener('click', () => fileInput.click());
  fileInput.addEventListener('change', () => {
    void addFiles([...(fileInput.files ?? [])]);
    fileInput.value = '';
  });
  clearButton.addEventListener('click', () => {
    [files, textarea.value] = [[], ''];
    textarea.focus();
    update();
  });
  // The whole page accepts files, because by default a drop navigates to the file.
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!element.isConnected || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') void addFiles([...event.dataTransfer.files]).then(() => element.scrollIntoView());
    });
  }

  return {
    element,
    setComparison(next): void {
      comparison = next;
      update();
    },
  };
}
