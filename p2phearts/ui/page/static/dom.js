// Making elements. Text goes in as text nodes, and nothing on the page is ever parsed as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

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
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : String(value));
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

/** @param {string} id one of index.html's */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
