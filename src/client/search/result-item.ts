import type { SearchDocument } from '../../search/format.ts';
import { renderBadges } from '../../site/templates/badges.ts';
import { formatAuthor, formatChangeLabel } from '../../model/format.ts';
import { renderTime } from '../../site/templates/time.ts';
import { joinMarkup, markup, type Content, type Markup } from '../../site/templates/markup.ts';
import { buildExcerpts, type ExcerptSegment } from '../../search/reader/excerpt.ts';
import type { Hit } from '../../search/reader/hit.ts';
import { formatWordList } from '../../search/reader/searcher.ts';

const renderSegments = (segments: ExcerptSegment[]): Content =>
  segments.map(([text, isHighlighted]) => (isHighlighted ? markup`<mark>${text}</mark>` : text));

export function renderResultItem(searchDocument: SearchDocument, hit: Hit): Markup {
  const {
    url,
    subject,
    releases,
    backportOf,
    date,
    security = false,
    actionRequired = false,
    reverted,
  } = searchDocument;
  const [label, author] = typeof subject === 'string' ? [subject] : [formatChangeLabel(subject), formatAuthor(subject)];
  const metadata = [
    releases,
    backportOf && `backport of ${backportOf.map(formatChangeLabel).join(', ')}`,
    author,
    date && renderTime(date),
  ];
  const { title, note, description } = buildExcerpts(searchDocument, hit);
  // A note without a change has no title.
  const [heading, summary] = title.length > 0 ? [title, note] : [note, []];
  const { missingWords = [] } = hit;
  return markup`
    <li>
      <a href="${url}"><span>${label}</span> <b>${heading.length > 0 ? renderSegments(heading) : 'Untitled'}</b></a>
      ${summary.length > 0 && markup` <p>${renderSegments(summary)}</p>`}
      ${description.length > 0 && markup` <p class="muted">${renderSegments(description)}</p>`}
      ${' '}<small>${renderBadges({ security, actionRequired })}${reverted && markup`<b class="badge">Reverted</b> `}${joinMarkup(metadata, ' · ')}</small>
      ${missingWords.length > 0 && markup` <small>Missing: ${formatWordList(missingWords)}</small>`}
    </li>`;
}
