export interface Commit {
  branch: string;
  message: string;
  author: string;
  /** Unix time in seconds. */
  time: number;
  files: Record<string, string>;
  /** Defaults to the tip of `branch`. */
  parents?: number[] | undefined;
}

const formatData = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
const formatSignature = (name: string, time: number): string => `${name} <${name}@example.org> ${time} +0000`;

/** Builds a `git fast-import` stream. Commits are identified by their marks. */
export class FastImport {
  stream = '';
  private lastMark = 0;
  private readonly tips = new Map<string, number>();

  /** Returns the mark of the tip of `branch`, or [] if it has no commits. */
  getTip(branch: string): number[] {
    const tip = this.tips.get(branch);
    return tip ? [tip] : [];
  }

  addCommit({ branch, message, author, time, files, parents = this.getTip(branch) }: Commit): number {
    this.stream += [
      `commit refs/heads/${branch}\nmark :${++this.lastMark}\ncommitter ${formatSignature(author, time)}\n`,
      formatData(`${message}\n`),
      ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} :${parent}\n`),
      ...Object.entries(files).map(([path, content]) => `M 644 inline ${path}\n${formatData(content)}`),
    ].join('');
    this.tips.set(branch, this.lastMark);
    return this.lastMark;
  }

  addTag(name: string, branch: string, tagger: string, time: number): void {
    this.stream += `tag ${name}\nfrom refs/heads/${branch}\ntagger ${formatSignature(tagger, time)}\n${formatData(`${name}\n`)}`;
  }
}
