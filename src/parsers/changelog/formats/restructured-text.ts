import { dedentLines, findEndIndex, getIndent, isBlank, joinLines, LIST_MARKER } from '../lines.ts';
import type { ChangelogFormat, SourceLine } from '../types.ts';
import { convertInlineMarkup } from './restructured-text-inline.ts';

const MAX_DIRECTIVE_DEPTH = 4;
const ADORNMENT = /^(?:={3,}|-{3,}|~{3,}|\^{3,}|"{3,}|'{3,}|\*{3,}|\+{3,}|#{3,}|`{3,}|\.{3,}|_{3,}) *$/;
const HYPERLINK_TARGET = /^ *\.\. _`?([^`:]+)`?: +(https?:\S{1,500})$/;
const DIRECTIVE = /^ *\.\.(?: +([\w:-]+):: *(.*)| .*)?$/;
const CODE_DIRECTIVE = /^(?:code(?:-block)?|sourcecode|console|doctest|ipython|parsed-literal|math)$/;
const ADMONITION =
  /^(?:note|warning|important|caution|attention|danger|tip|hint|admonition|seealso|deprecated|version\w+)$/;
const PREFORMATTED = /^ *(?:>>> |\+[-=]{2}|={2,} +=)/;

interface DocumentState {
  urlsByName: Map<string, string>;
  /** Adornment styles in order of first use, which defines the heading depths. */
  headingStyles: string[];
}

const indentLines = (lines: SourceLine[], columnCount: number): SourceLine[] =>
  lines.map(({ text, number }) => ({ text: text && ' '.repeat(Math.min(columnCount, 16)) + text, number }));

/** Removes the leading and trailing blank lines and the first line's indentation. */
function trimBlock(lines: SourceLine[]): SourceLine[] {
  const content = lines.slice(
    lines.findIndex((line) => !isBlank(line)),
    lines.findLastIndex((line) => !isBlank(line)) + 1,
  );
  return dedentLines(content, getIndent(content[0]?.text ?? ''));
}

function fenceCode(lines: SourceLine[], language: string): SourceLine[] {
  const code = trimBlock(lines);
  const number = code[0]?.number;
  if (number === undefined) return [];
  const marker = joinLines(code).includes('```') ? '~~~~~~' : '```';
  return [
    { text: '', number },
    { text: marker + language, number },
    ...code,
    { text: marker, number },
    { text: '', number },
  ];
}

function convertDirective(line: SourceLine, body: SourceLine[], state: DocumentState, depth: number): SourceLine[] {
  const [, name = '', argument = ''] = DIRECTIVE.exec(line.text) ?? [];
  const content = body.slice(findEndIndex(body, 0, (text) => !/^ +:[\w-]+:(?: |$)/.test(text)));
  if (CODE_DIRECTIVE.test(name)) return fenceCode(content, /^[\w+-]*/.exec(argument)?.[0] ?? '');
  if (!ADMONITION.test(name) || depth >= MAX_DIRECTIVE_DEPTH) return [];
  const words = name.replace(/^(see|version)/, '$1 ').replace('admonition', 'note');
  const title = { ...line, text: `**${words.charAt(0).toUpperCase()}${words.slice(1)}:** ${argument}` };
  const gap = argument && isBlank(content[0]) ? [{ ...line, text: '' }] : [];
  return [...convertBlocks([title, ...gap, ...trimBlock(content)], state, depth + 1), { ...line, text: '' }];
}

function convertBlocks(lines: SourceLine[], state: DocumentState, depth: number): SourceLine[] {
  const output: SourceLine[][] = [];
  const getText = (index: number): string => lines[index]?.text ?? '';
  const findIndentedEnd = (start: number, indent: number): number =>
    findEndIndex(lines, start, (text) => getIndent(text) >= 0 && getIndent(text) <= indent);
  const isTitle = (index: number): boolean =>
    !isBlank(lines[index]) && !ADORNMENT.test(getText(index)) && ADORNMENT.test(getText(index + 1));

  let index = 0;
  for (let line = lines[0]; line; line = lines[index]) {
    const start = index++;
    const indent = getIndent(line.text);
    if (indent < 0 || ADORNMENT.test(line.text)) output.push([{ ...line, text: '' }]);
    else if (DIRECTIVE.test(line.text)) {
      index = findIndentedEnd(index, indent);
      output.push(indentLines(convertDirective(line, lines.slice(start + 1, index), state, depth), indent));
    } else if (isTitle(start)) {
      const style = getText(index).charAt(0) + (getText(start - 1) === getText(index) ? 'overline' : '');
      if (!state.headingStyles.includes(style)) state.headingStyles.push(style);
      const marker = '#'.repeat(Math.min(state.headingStyles.indexOf(style) + 1, 6));
      output.push([{ ...line, text: `${marker} ${convertInlineMarkup(line.text.trim(), state.urlsByName)}` }]);
    } else if (PREFORMATTED.test(line.text)) {
      index = findEndIndex(lines, index, (text) => getIndent(text) < indent);
      output.push(indentLines(fenceCode(lines.slice(start, index), ''), indent));
    } else {
      const contentIndent = LIST_MARKER.exec(line.text)?.[0].length ?? indent;
      index = findEndIndex(
        lines,
        index,
        (text, next) => getIndent(text) < 0 || LIST_MARKER.test(text) || DIRECTIVE.test(text) || isTitle(next),
      );
      const source = lines
        .slice(start, index)
        .map(({ text }) => text.trim())
        .join(' ');
      const paragraph = source.replace(/(?:^| )::$/, '').replace(/::$/, ':');
      output.push([{ ...line, text: ' '.repeat(indent) + convertInlineMarkup(paragraph, state.urlsByName) }]);
      if (!source.endsWith('::')) continue;
      const codeStart = index;
      index = findIndentedEnd(index, contentIndent);
      output.push(indentLines(fenceCode(lines.slice(codeStart, index), ''), contentIndent));
    }
  }
  return output.flat();
}

/** The subset of reStructuredText and Sphinx that changelogs use. Comments and unknown directives are dropped. */
export const restructuredTextFormat: ChangelogFormat = {
  matches: (path, text) =>
    /\.re?st$/i.test(path) ||
    (!/\.(?:mdx?|markdown)$/i.test(path) &&
      /^\.\. \S|:[a-z]{2,12}:`|(?<!`)``\w|^\S.*\n(?:~{4,}|\^{4,})$/m.test(text) &&
      !/^#{1,3} v?\d/m.test(text)),
  convertToMarkdown(lines) {
    const urlsByName = new Map<string, string>();
    for (const { text } of lines) {
      const [, name, url] = HYPERLINK_TARGET.exec(text) ?? [];
      if (name && url) urlsByName.set(name.toLowerCase(), url);
    }
    return convertBlocks(lines, { urlsByName, headingStyles: [] }, 0);
  },
};
