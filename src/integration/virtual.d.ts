// The modules that vite/virtual-modules.ts generates.

declare module 'virtual:mergebook/settings' {
  const settings: import('../site/settings.ts').SiteSettings;
  export default settings;
}

declare module 'virtual:mergebook/base' {
  const base: string;
  export default base;
}

declare module 'virtual:mergebook/hand-written' {
  const content: import('../site/hand-written.ts').HandWrittenContent;
  export default content;
}

declare module 'virtual:mergebook/mdx' {
  /** By the absolute path of each hand-written file. */
  export const importers: Record<string, () => Promise<import('astro').MDXInstance<object>>>;
}

declare module 'virtual:mergebook/components' {
  type Props = import('../components/props.ts').LayoutProps;
  export const Head: (props: Props) => unknown;
  export const Header: (props: Props) => unknown;
  export const Footer: (props: Props) => unknown;
  export const NoteEntry: (props: import('../components/props.ts').NoteEntryProps) => unknown;
}
