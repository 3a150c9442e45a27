// Builds elements. Strings always become text, so nothing that a user typed is read as markup.

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, className = "") =>
  h("button", { type: "button", onclick, className }, label);

export const byId = (id) => document.getElementById(id);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
