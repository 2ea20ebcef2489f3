// Making elements. Text goes in as text nodes, and nothing on the page is ever parsed as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Element, Record<string, (event: Event) => unknown>>} */
const handlers = new WeakMap();

/** @type {(element: Element, type: string, handler: (event: Event) => unknown) => void} */
function listen(element, type, handler) {
  handlers.set(element, Object.assign(handlers.get(element) || {}, { [type]: handler }));
  element.addEventListener(type, handle);
}

/** @param {Event} event */
function handle(event) {
  const handler = (handlers.get(/** @type {Element} */ (event.currentTarget)) || {})[event.type];
  if (handler) handler(event);
}

/**
 * `h("button.main", { onclick }, "Deal")`. An attribute that is false or missing is left out.
 * @param {string} selector a tag, and any classes
 * @param {Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(element, name.slice(2), value);
    else if (value || value === 0 || value === "")
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces what is in an element.
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of /** @type {Child[]} */ ([]).concat(...children)) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * Like `fill`, but what was there and still belongs is kept, with its focus, scrolling and typed text.
 * An element is known by its tag, its first class and its `data-key`.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function update(element, ...children) {
  merge(element, h("div", {}, ...children));
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.tagName} ${node.classList[0]} ${node.getAttribute("data-key")}` : "";

/** @type {(kept: Element, wanted: Element) => void} */
function merge(kept, wanted) {
  const spare = [...kept.childNodes];
  const nodes = [...wanted.childNodes].map((node) => {
    const at = spare.findIndex((old) => identity(old) === identity(node));
    return at < 0 ? node : renewed(spare.splice(at, 1)[0], node);
  });
  for (const old of [...kept.childNodes]) if (!nodes.includes(old)) old.remove();
  nodes.forEach((node, at) => {
    if (kept.childNodes[at] !== node) kept.insertBefore(node, kept.childNodes[at] || null);
  });
}

/** @type {(old: ChildNode, node: ChildNode) => ChildNode} */
function renewed(old, node) {
  if (!(old instanceof HTMLElement && node instanceof HTMLElement)) return old.isEqualNode(node) ? old : node;
  for (const { name } of [...old.attributes]) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of [...node.attributes]) {
    if (name === "style") old.style.cssText = value;
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  handlers.delete(old);
  for (const [type, handler] of Object.entries(handlers.get(node) || {})) listen(old, type, handler);
  const chosen = node instanceof HTMLSelectElement && node.value;
  merge(old, node);
  if (chosen && old instanceof HTMLSelectElement && old.value !== chosen) old.value = chosen;
  return old;
}

/** @param {string} id one of index.html's */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
