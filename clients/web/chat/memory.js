// What the browser keeps between visits. Embedded pages may be denied storage, and then forget.

export function memory(name) {
  const key = `askless ${location.pathname} ${name}`;
  let kept = null;
  try {
    kept = localStorage.getItem(key);
  } catch {}
  return {
    get: () => kept,
    set(value) {
      kept = value;
      try {
        value ? localStorage.setItem(key, value) : localStorage.removeItem(key);
      } catch {}
    },
  };
}
