/** Like `querySelector`, but throws if no element matches. */
export function queryElement<Tag extends keyof HTMLElementTagNameMap>(
  root: ParentNode,
  tag: Tag,
): HTMLElementTagNameMap[Tag];
export function queryElement(root: ParentNode, selector: string): HTMLElement;
export function queryElement(root: ParentNode, selector: string): HTMLElement {
  const element = root.querySelector<HTMLElement>(selector);
  if (!element) throw new Error(`No element matches selector "${selector}"`);
  return element;
}
