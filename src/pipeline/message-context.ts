import { getRepositoryPath } from '../model/forge-urls.ts';
import type { Forge } from '../model/project.ts';
import type { MessageContext } from '../parsers/message/message.ts';

export const createMessageContext = (forge: Forge | null): MessageContext => ({
  repository: forge && getRepositoryPath(forge),
  hasSeparateIssueNumbers: forge?.type === 'gitlab',
});
