const ACRONYMS =
  'AI API AWS CD CI CLI CNI CPU CSI CSS DB DNS DX E2E GCE GCP GPU GUI HTML HTTP IBM IDE IO JS JVM ML OS PM QA RPC SDK SQL SRE TLS UI UX VM';
const BRANDS =
  'DevOps etcd GitHub GitLab GraphQL gRPC iOS IoT IPv6 JavaScript K8s macOS MySQL OpenAPI OpenShift OpenStack PostgreSQL TypeScript VMware vSphere';

const SPELLINGS = new Map(`${ACRONYMS} ${BRANDS}`.split(' ').map((word) => [word.toLowerCase(), word]));
const SMALL_WORDS = new Set(['and', 'for', 'of', 'or', 'the']);

/** Formats `api-machinery` as `API Machinery`. */
export const formatDisplayName = (id: string): string =>
  id
    .split('-')
    .map((word, index) =>
      index > 0 && SMALL_WORDS.has(word)
        ? word
        : (SPELLINGS.get(word) ?? word.replace(/^./u, (initial) => initial.toUpperCase())),
    )
    .join(' ');
