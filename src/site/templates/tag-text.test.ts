import { expect, test } from 'vitest';
import { toHtml } from './markup.ts';
import { renderTagText } from './tag-text.ts';
import { renderReleaseOptions } from './upgrade-picker.ts';

test('a heading may break before a version, and not inside it', () => {
  expect(toHtml(renderTagText('@kit/<core>@0.42.11 to api/v1.0.0'))).toBe(
    '@kit/&lt;core&gt;@<wbr>0.42.11 to api/v1.0.0',
  );
});

test('an option omits a long prefix from its label, and keeps it in its value', () => {
  const releases = [{ tag: '@kit/a-long-package-name@0.42.11' }, { tag: 'cli@1.0.0' }];
  expect(toHtml(renderReleaseOptions([{ name: 'line', releases }]))).toContain(
    '<option>cli@1.0.0</option><option value="@kit/a-long-package-name@0.42.11">0.42.11</option>',
  );
});
