const ACTION_REQUIRED_PHRASE =
  /\b(?:actions?[-_ ]?(?:is |are |will be |may be )?(?:required|needed)|required actions?\b|requires? (?:user |manual |operator )?action\b|breaking[- ]changes?\b|urgent upgrade notes?)|[[(*]breaking[\])*:]|^breaking:/gim;
const NEGATION_BEFORE =
  /(?:\b(?:no|not|non|without|never|avoids?|prevents?|zero)|n['’]t)[- *_]+(?:(?!but\b)\w+[ *_]+){0,3}$/i;
const NEGATION_AFTER = /^[\])*_:?\s-]{1,8}(?:no|none|n\/a|false)[*_]*(?:[.,]|[ \t]*$)/im;
/** Titles and descriptions often just mention breaking changes, so they must use a label form. */
const ACTION_REQUIRED_LABEL =
  /^[#*_ -]{0,8}(?:[[(]?action[- ]required[\]):*]|action[- ]required$|breaking[- ]change(?:s?[*_]{0,2}:(?=[*_]{0,2} \S)|:))|\[(?:action[- ]required|breaking(?: change)?)\]/gim;

function hasUnnegatedMatch(text: string, pattern: RegExp): boolean {
  if (!/action|breaking|urgent/i.test(text)) return false;
  for (const { index, 0: matchedText } of text.matchAll(pattern)) {
    const before = text.slice(Math.max(0, index - 60), index);
    const after = text.slice(index + matchedText.length - 1, index + matchedText.length + 20).replace(/^\w/, '');
    if (!NEGATION_BEFORE.test(before) && !NEGATION_AFTER.test(after)) return true;
  }
  return false;
}

export const noteRequiresAction = (note: string): boolean => hasUnnegatedMatch(note, ACTION_REQUIRED_PHRASE);

export const isLabelledActionRequired = (text: string): boolean => hasUnnegatedMatch(text, ACTION_REQUIRED_LABEL);

/** Whether the type of a note fence or command, as in `release-note:breaking-change`, sets the flag. */
export const isActionRequiredType = (type: string): boolean => /^(?:action-required|breaking)/.test(type);
