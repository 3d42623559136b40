// Every element is built here, and a string only ever becomes a text node.

/** An element, as in `h("a.button", {href, onclick}, "Open")`. Absent children are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (present(child)) element.append(child);
  return element;
}

function present(value) {
  return value !== null && value !== undefined && value !== false;
}

/** Text with the given spans marked. The API counts code points; JavaScript does not. */
export function marked(text, marks = []) {
  const points = [...text];
  const pieces = [];
  let done = 0;
  for (const [start, end] of marks) {
    pieces.push(points.slice(done, start).join(""), h("mark", points.slice(start, end).join("")));
    done = end;
  }
  return [...pieces, points.slice(done).join("")];
}
