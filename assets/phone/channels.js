// The two ways to carry messages. Each says `hello` first, calls `hear` with every update and
// `lose` once with the laptop's goodbye, if it gave one, and returns its `send` and `close`.

const OPENING_MS = 2000;

/** `unable` is called instead of `lose` if the socket never opens. */
export function openSocket(hello, { hear, lose, unable }) {
  let socket;
  const patience = setTimeout(unable, OPENING_MS);
  try {
    socket = new WebSocket(`ws://${location.host}/socket`);
  } catch {
    socket = { close() {} };
  }
  socket.onclose = unable;
  socket.onopen = () => {
    clearTimeout(patience);
    socket.onclose = ({ code }) => lose(code);
    socket.send(hello);
  };
  socket.onmessage = ({ data }) => {
    socket.send('{"intent":"Seen"}');
    hear(JSON.parse(data));
  };
  return {
    send: (text) => socket.send(text),
    close() {
      clearTimeout(patience);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

export function openPolling(hello, { hear, lose }) {
  const ending = new AbortController();
  const { signal } = ending;
  let name = "";
  let sending = Promise.resolve(); // one at a time, so that they arrive in order

  async function post(path, body) {
    const answer = await fetch(path, { method: "POST", body, signal });
    if (!answer.ok) throw new Error(answer.statusText);
    return answer;
  }
  const fail = () => signal.aborted || lose();
  const ask = (path, body) => post(path, body).then((answer) => answer.json()).then(read, fail);

  function read({ channel, updates, goodbye }) {
    if (signal.aborted) return;
    name = goodbye ? "" : channel;
    if (name) ask(`poll/${name}/next`);
    updates.forEach(hear);
    if (goodbye) lose(goodbye);
  }

  ask("poll", hello);
  return {
    send(text) {
      sending = sending.then(() => post(`poll/${name}/say`, text)).catch(fail);
    },
    close() {
      ending.abort();
      if (name) fetch(`poll/${name}/end`, { method: "POST", keepalive: true }).catch(() => {});
    },
  };
}
