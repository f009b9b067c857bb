import type { NoteEntryProps } from './generated/index.js';

export default function Component(props: NoteEntryProps): unknown;
