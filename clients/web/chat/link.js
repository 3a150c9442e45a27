// A socket that comes back after it is lost, and holds one request at a time.

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Lost extends Error {}

export class Link {
  #socket = null;
  #waiting = null;
  #onEnded;

  // `onEnded` gets each `ended` frame, whether or not it was asked for.
  constructor(onEnded) {
    this.#onEnded = onEnded;
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    return new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onclose = () => {
        reject(new Lost());
        if (socket === this.#socket) this.#waiting?.reject(new Lost());
      };
    });
  }

  // Resolves with the next frame of the wanted type.
  request(frame, wanted) {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) return reject(new Lost());
      this.#waiting = { wanted, resolve, reject };
      this.#socket.send(JSON.stringify(frame));
    });
  }

  #receive(frame) {
    if (frame.type === "error") this.#waiting?.reject(new Refusal(frame));
    if (frame.type === "ended") this.#onEnded(frame);
    if (frame.type === this.#waiting?.wanted) this.#waiting.resolve(frame);
  }
}
