// What `import 'mergebook'` loads. The import of index.ts is dynamic, so that it runs after the hook is registered.
import './process/strip-types.js';

const api = await import('./index.ts');

export default api.default;
export const { readHistory, MergebookError } = api;
