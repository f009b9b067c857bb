/** The level-2 headings of a change's MDX file. Headings in user content are level 3 or deeper. */
export const SECTION_HEADINGS = {
  note: 'Release note',
  description: 'Description',
  unattributed: 'Unattributed text',
} as const;
