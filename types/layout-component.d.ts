import type { LayoutProps } from './generated/index.js';

export default function Component(props: LayoutProps): unknown;
