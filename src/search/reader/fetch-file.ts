const TIMEOUT_MS = 15_000;

/** Rejects with a `TimeoutError` if `operation` does not settle in time. Pagefind's own requests cannot be aborted. */
export function withTimeout<T>(operation: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new DOMException(`No result within ${TIMEOUT_MS} ms`, 'TimeoutError')),
      TIMEOUT_MS,
    );
    void operation.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export async function fetchFile(url: string, cache: RequestCache = 'default'): Promise<Response> {
  const response = await fetch(url, { cache, signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`GET ${url} failed: HTTP ${response.status}`);
  return response;
}

export async function fetchGzipped(url: string): Promise<Response> {
  const { body } = await fetchFile(url);
  return new Response(body?.pipeThrough(new DecompressionStream('gzip')));
}
