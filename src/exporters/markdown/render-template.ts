import { Liquid, LiquidError, type Context } from 'liquidjs';
import { MergebookError } from '../../model/errors.ts';
import { formatByScope, formatListItem } from './markdown-list.ts';
import type { NoteVariables } from './note-variables.ts';
import type { TemplateVariables } from './template-variables.ts';

export interface Template {
  /** A path or the name of a built-in template, for messages. */
  name: string;
  source: string;
}

export type TemplateRenderer = (variables: TemplateVariables) => string;

const MAX_RENDER_SECONDS = 20;
/** In characters and array items. The changelog of 30,000 changes needs about a tenth of it. */
const MAX_ALLOCATION = 2e8;

/** Tags that read other files. */
const FILE_TAGS = ['include', 'render', 'layout'];

function toNotes(value: unknown, filterName: string): NoteVariables[] {
  const isNote = (item: unknown): item is NoteVariables => typeof (item as NoteVariables | null)?.entry === 'string';
  const items = [value].flat();
  if (items.every(isNote)) return items;
  throw new Error(`the filter ${filterName} takes only notes`);
}

function createEngine(): Liquid {
  const engine = new Liquid({
    templates: {},
    ownPropertyOnly: true,
    strictFilters: true,
    strictVariables: true,
    timezoneOffset: 0,
    locale: 'en-US',
    renderLimit: MAX_RENDER_SECONDS * 1000,
    memoryLimit: MAX_ALLOCATION,
    // Counts the output against `memoryLimit`, which otherwise covers only what filters allocate.
    outputEscape(this: { context: Context }, value: unknown): string {
      if (typeof value === 'string') this.context.memoryLimit.use(value.length);
      return value as string;
    },
  });
  for (const name of FILE_TAGS) {
    engine.registerTag(name, {
      parse(): void {
        throw new Error(`the tag ${name} is not available, because a template reads no other files`);
      },
      render: () => '',
    });
  }
  // Its result is random.
  engine.unregisterFilter('sample');
  engine.registerFilter('list', (value: unknown, marker?: string) => formatByScope(toNotes(value, 'list'), marker));
  engine.registerFilter('item', (value: unknown, prefix?: string | number | null, suffix?: string | number | null) =>
    toNotes(value, 'item')
      .map((note) => formatListItem({ ...note, prefix: String(prefix ?? ''), suffix: String(suffix ?? '').trim() }))
      .join('\n'),
  );
  return engine;
}

function describeError(error: unknown, { name }: Template): unknown {
  if (!LiquidError.is(error)) return error;
  const [line] = error.token.getPosition();
  const message = error.message
    .replace(/, line:\d+, col:\d+$/, '')
    .replace('template render limit exceeded', `rendering exceeds the limit of ${MAX_RENDER_SECONDS} seconds`)
    .replace('memory alloc limit exceeded', 'the output or a value exceeds the size limit');
  return new MergebookError(`${name}:${line}: ${message}.`);
}

/** Parses a Liquid template. A syntax or rendering error is thrown with the template's name and line. */
export function compileTemplate(template: Template): TemplateRenderer {
  if (template.source.trim() === '') throw new MergebookError(`${template.name}:1: the template is empty.`);
  const engine = createEngine();
  function runEngine<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw describeError(error, template);
    }
  }
  const parsed = runEngine(() => engine.parse(template.source));
  return (variables) => `${runEngine(() => String(engine.renderSync(parsed, variables))).trim()}\n`;
}
