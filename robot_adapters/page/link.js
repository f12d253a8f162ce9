// The WebSocket to the session. It reconnects by itself, and marks <body> as "offline" meanwhile.

const RETRY_MS = 500;
const MAX_UNSENT_BYTES = 256 * 1024;

export function connect(handlers) {
  let socket;
  const open = () => {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    socket.onopen = () => {
      document.body.classList.remove("offline");
      handlers.online?.();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      handlers.any?.(message);
      handlers[message.type]?.(message);
    };
    socket.onclose = () => {
      document.body.classList.add("offline");
      handlers.offline?.();
      setTimeout(open, RETRY_MS);
    };
  };
  open();
  return function send(message) {
    if (socket.readyState !== WebSocket.OPEN || socket.bufferedAmount > MAX_UNSENT_BYTES) return false;
    socket.send(message instanceof ArrayBuffer ? message : JSON.stringify(message));
    return true;
  };
}
