import type { Change } from '../../model/change.ts';
import { markup, type Content } from './markup.ts';

export const renderBadges = ({ security, actionRequired }: Pick<Change, 'security' | 'actionRequired'>): Content => [
  security && markup`<b class="badge danger">Security</b> `,
  actionRequired && markup`<b class="badge warning">Action required</b> `,
];
