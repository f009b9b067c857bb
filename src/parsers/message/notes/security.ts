import type { Message } from '../message.ts';

export type SecurityInfo = Pick<Message, 'security' | 'cves'>;

const SECURITY_PREFILTER = /cve|security|vulnerab|ghsa-/i;
const CVE = /\bCVE[\p{Pd}_ ]?(\d{4})[\p{Pd}_ ](\d{4,9})\b/giu;
const FIX_VERB =
  /\b(?:fix(?:e[sd]|ing)?|patch(?:e[sd]|ing)?|address(?:e[sd]|ing)?|resolv(?:es?|ed|ing)|mitigat\w+|remediat\w+|closes)\b/i;
const SECURITY_FIX =
  /\bsecurity[- ](?:fix|patch|hole|flaw|bug\b|advisor|vulnerabilit)|\[security\]|^security:|\bGHSA(?:-\w{4}){3}\b/i;
const VULNERABILITY = /\bsecurity (?:issue|problem|risk)|\bvulnerabilit(?:y|ies)\b(?! (?:scan|report|disclos))/i;
const NEGATION =
  /(?:\bnot|n['’]t) (?:\w+ )?(?:affected|vulnerable|impacted|related|fix|address|an? )|\bun(?:affected|related)\b|\bfalse positive/i;
/** The fix of a vulnerability can be the cause of a bug. */
const CAUSE =
  /\b(?:(?:introduced|caused) (?:by|in|when|with)|regression (?:in|from|after|following))\b[^,;]{0,40}?\bfix\w* (?:for |of )?\W{0,3}CVE-\d+-\d+/gi;
/** A change that documents a vulnerability does not fix it. */
const DOCUMENTATION_SUBJECT = /^(?:\w+ ){0,3}?(?:docs?|document\w*|changelog|release notes?|links?|mention)\b/i;
/** A weakness of the project's CI or tests is in no release. */
const UNSHIPPED_SUBJECT = /^(?:ci|tests?)(?:\([^()]*\))?:/i;

/** Returns the ids in canonical form, also for `CVE 2016-9063` and typographic hyphens. */
const findCveIds = (text: string): string[] =>
  Array.from(text.matchAll(CVE), ([, year, number]) => `CVE-${year}-${number}`);

/** A list stays attached to the sentence that introduces it. */
const splitSentences = (text: string): string[] => text.split(/(?<=[.!?])\s(?=[A-Z])|\n\n(?![\s*+-])/);

/**
 * In `summaries` (the title and note), any CVE id counts. In `prose`, it must follow a `FIX_VERB` in the same sentence.
 */
export function detectSecurityFix(summaries: string[], prose = ''): SecurityInfo {
  const getAffirmativeSentences = (text: string): string[] =>
    SECURITY_PREFILTER.test(text)
      ? splitSentences(text.replace(CAUSE, '')).filter(
          (sentence) => ![NEGATION, DOCUMENTATION_SUBJECT, UNSHIPPED_SUBJECT].some((pattern) => pattern.test(sentence)),
        )
      : [];
  const summarySentences = summaries.flatMap(getAffirmativeSentences);
  const fixClauses = getAffirmativeSentences(prose).flatMap((sentence) => {
    const verbIndex = sentence.search(FIX_VERB);
    return verbIndex < 0 ? [] : [sentence.slice(verbIndex)];
  });
  const cves = [...new Set([...summarySentences, ...fixClauses].flatMap(findCveIds))];
  const describesSecurityFix = summarySentences.some(
    (text) => SECURITY_FIX.test(text) || (VULNERABILITY.test(text) && FIX_VERB.test(text)),
  );
  return { security: describesSecurityFix || cves.length > 0, cves };
}
