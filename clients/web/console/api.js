// Calls to the server. The token stays in this tab and travels only in a header.

const KEY = `askless console ${location.pathname}`;

export class SignedOut extends Error {}

export const isSignedIn = () => Boolean(sessionStorage.getItem(KEY));
export const signIn = (token) => sessionStorage.setItem(KEY, token);
export const signOut = () => sessionStorage.removeItem(KEY);

async function request(method, path, body) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(sessionStorage.getItem(KEY))}` };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) });
  if (response.status === 401) throw new SignedOut("That token is not this server's.");
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

export const call = async (method, path, body) => (await request(method, path, body)).json();
export const get = (path) => call("GET", path);

export async function download(query, name) {
  const response = await request("GET", `export?${new URLSearchParams(query)}`);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
