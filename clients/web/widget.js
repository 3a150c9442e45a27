// <script src="https://your-server/widget.js" async></script> puts a chat button on a page.
// The page gets an "askless:dialogue" event, whose detail names each dialogue that begins or resumes.
(() => {
  const chat = new URL("./", document.currentScript.src);
  const corner = "position:fixed;right:16px;z-index:2147483000;border:0;box-shadow:0 6px 28px #0004;";

  const frame = Object.assign(document.createElement("iframe"), { title: "Chat" });
  frame.style.cssText = `${corner}display:none;bottom:80px;border-radius:14px;
    width:min(400px,100vw - 32px);height:min(640px,100dvh - 96px)`;

  const toggle = Object.assign(document.createElement("button"), { type: "button" });
  toggle.style.cssText = `${corner}bottom:16px;padding:14px 24px;border-radius:30px;cursor:pointer;
    background:#14705c;color:#fff;font:600 16px system-ui,sans-serif`;

  function show(open) {
    if (open && !frame.src) frame.src = chat;
    frame.style.display = open ? "block" : "none";
    toggle.textContent = open ? "Close chat" : "Chat";
    toggle.ariaExpanded = open;
  }

  toggle.onclick = () => show(frame.style.display === "none");
  let dialogue = null;
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data?.dialogue && data.dialogue !== dialogue) {
      dialogue = data.dialogue;
      dispatchEvent(new CustomEvent("askless:dialogue", { detail: { dialogue } }));
    }
  });

  show(false);
  const mount = () => document.body.append(frame, toggle);
  document.body ? mount() : addEventListener("DOMContentLoaded", mount);
})();
