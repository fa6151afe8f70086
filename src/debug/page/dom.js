// Making and updating elements. Strings only ever become text nodes and attribute values.

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes False and undefined leave one out.
 * @typedef {Node | string | false | undefined} Child
 */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...children.filter(child => child !== false && child !== undefined));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} name one of the template's symbols */
export function icon(name) {
  return svg('svg', { class: 'icon', 'aria-hidden': 'true' }, svg('use', { href: `#icon-${name}` }));
}

/**
 * An element of the template.
 * @template {Element} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no fitting #${id}`);
  return /** @type {E} */ (/** @type {Element} */ (element));
}

// The next three leave alone what is right already. That saves the browser work, and a link that is replaced between
// the press and the release of a button is never clicked.

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? '' : String(value);
    if (value === undefined || value === false) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * For children that have no listeners of their own.
 * @param {Element} parent
 * @param {(Element | false | undefined)[]} wanted
 */
export function setChildren(parent, wanted) {
  const children = wanted.filter(child => child !== false && child !== undefined);
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
  children.forEach((child, i) => {
    const old = parent.children.item(i);
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
}

/**
 * Listens for clicks on any descendant that has the attribute `data-NAME`.
 * @param {Element} parent
 * @param {string} name
 * @param {(value: string) => void} take
 */
export function onClick(parent, name, take) {
  parent.addEventListener('click', ({ target }) => {
    const value = target instanceof Element ? target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) : null;
    if (typeof value === 'string') take(value);
  });
}

/**
 * @param {string} text
 * @param {string} query
 */
export function matches(text, query) {
  return text.toLowerCase().includes(query.trim().toLowerCase());
}
