// Pages build their content only through these, so what people said is never read as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const isPlainKey = (event) =>
  !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches("input[type=text], textarea, select");
