import type { SeededRandom } from './seeded-random.ts';

const SYLLABLES = 'b d f g k l m n p r s t v z'
  .split(' ')
  .flatMap((start) => 'a e i o u'.split(' ').map((end) => start + end));

/** Returns a unique synthetic word for `rank`. As in natural language, lower ranks have shorter words. */
export function generateWord(rank: number): string {
  const rest = Math.floor(rank / SYLLABLES.length);
  return (SYLLABLES[rank % SYLLABLES.length] ?? '') + (rest > 0 ? generateWord(rest) : 'n');
}

/** Generates synthetic text with the Markdown and punctuation typical of pull request descriptions. */
export class TextGenerator {
  private readonly random: SeededRandom;

  constructor(random: SeededRandom) {
    this.random = random;
  }

  generateWords(count: number, separator = ' '): string {
    return Array.from({ length: count }, () => generateWord(this.random.nextZipfRank())).join(separator);
  }

  generateTitle(): string {
    return this.generateWords(3 + this.random.nextInt(8)).replace(/^./, (first) => first.toUpperCase());
  }

  generateSentence(pr: number): string {
    return `${this.generateTitle()}${this.generateInlineMarkup(pr)} ${this.generateWords(this.random.nextSize(3))}.`;
  }

  generateDescription(pr: number): string {
    return Array.from({ length: this.random.nextSize(1.5) }, () => this.generateBlock(pr)).join('\n\n');
  }

  private generateInlineMarkup(pr: number): string {
    const sample = this.random.nextInt(100);
    if (sample < 10) return ` \`${this.generateWords(2, '.')}\``;
    if (sample < 14) return ` --${this.generateWords(2, '-')}`;
    if (sample < 22) return ` #${Math.max(1, pr - this.random.nextSize(200))}`;
    if (sample < 27) return ` https://example.org/${this.generateWords(3, '/')}`;
    if (sample < 33) return ` @${this.generateWords(1)}`;
    if (sample < 34) return ` <${this.generateWords(1)}> {${this.generateWords(1)}}`;
    return '';
  }

  private generateBlock(pr: number): string {
    const repeat = (generate: () => string): string[] => Array.from({ length: this.random.nextSize(2) }, generate);
    const sample = this.random.nextInt(100);
    if (sample < 10) return repeat(() => `- ${this.generateSentence(pr)}`).join('\n');
    if (sample < 15)
      return ['```', ...repeat(() => `${this.generateWords(2, '.')}(${this.generateWords(3, ', ')})`), '```'].join(
        '\n',
      );
    if (sample < 35) return `**${this.generateTitle()}**:\n${this.generateSentence(pr)}`;
    if (sample < 36) return `<!-- ${this.generateSentence(pr)} -->`;
    return repeat(() => this.generateSentence(pr)).join(' ');
  }
}
