const INLINE_MARKUP =
  /``((?:[^`]|`(?!`)){1,500}`?)``|(?<![\w:])((?::[\w+.-]{1,30}){1,3}):`([^`]+)`|`([^`]+)`(_{0,2})|(?<![^\s(])([A-Za-z][\w.-]{0,60})_(?![^\s.,;:)])|\\ /g;
const PROSE_ROLES = new Set(['ref', 'doc', 'term', 'abbr', 'guilabel', 'menuselection', 'dfn', 'download', 'numref']);

const formatCode = (code: string): string => (code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``);

/** Splits `title <target>`. Without a target, both are the content. */
function splitTarget(content: string): { title: string; target: string; isExplicit: boolean } {
  const start = content.endsWith('>') ? content.lastIndexOf('<') : -1;
  if (start < 0) return { title: content, target: content, isExplicit: false };
  const target = content.slice(start + 1, -1);
  return { title: content.slice(0, start).trim() || target, target, isExplicit: true };
}

/** A role has no URL, so a `role:` target carries the reference's type to `tokenizeReferences`. */
export function convertRole(role: string, content: string): string {
  const { title, target, isExplicit } = splitTarget(content);
  if (/^#?\d+(?:, ?#?\d+)*$/.test(target)) {
    const type = /^(?:gh-?)?(?:pr|pull|mr|pull-?request)$/.test(role) ? 'pull' : 'issues';
    if (type === 'pull' || /issue|ticket|bug|^gh$/.test(role)) {
      const prefix = role === 'ticket' ? 'ticket ' : '#';
      return target.replace(/#?(\d+)/g, `[${prefix}$1](role:/${type}/$1)`);
    }
  }
  if (role === 'commit') return `[${target}](role:/commit/${target})`;
  if (role === 'user' || role === 'ghuser') return `@${target.replace(/^@/, '')}`;
  if (/^(?:cve|cwe|ghsa)$/.test(role)) return `${role.toUpperCase()}-${target.replace(/^(?:cve|cwe|ghsa)-/i, '')}`;
  if (role === 'pep' || role === 'rfc') return isExplicit ? title : `${role.toUpperCase()} ${target}`;
  if (PROSE_ROLES.has(role)) return title;
  const name = title.replace(/^[~!]?\.?/, (prefix) => (role === 'file' ? prefix : ''));
  return formatCode(!isExplicit && /^(?:func|meth)$/.test(role) && !name.endsWith(')') ? `${name}()` : name);
}

/** Converts the inline markup of one paragraph. `urlsByName` holds the file's hyperlink targets. */
export function convertInlineMarkup(text: string, urlsByName: Map<string, string>): string {
  return text.replace(INLINE_MARKUP, (source, ...groups: (string | undefined)[]) => {
    const [literal, role, roleContent = '', interpreted, underscores, word] = groups;
    if (literal) return formatCode(literal);
    if (role) return convertRole(role.slice(role.lastIndexOf(':') + 1).toLowerCase(), roleContent);
    if (word) {
      const url = urlsByName.get(word.toLowerCase());
      return url ? `[${word}](${url})` : source;
    }
    if (!interpreted) return '';
    if (!underscores) return formatCode(interpreted.replace(/^~/, ''));
    const { title, target, isExplicit } = splitTarget(interpreted);
    const url =
      isExplicit && !target.endsWith('_')
        ? target.replaceAll(' ', '')
        : urlsByName.get(target.replace(/_$/, '').toLowerCase());
    return url ? `[${title}](${url})` : title;
  });
}
