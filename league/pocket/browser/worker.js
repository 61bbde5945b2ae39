// The phone's web server. It answers the service worker's requests one at a time, and each only
// after what it changed is on the disk.
import { NAME } from "./names.js";
import { startPython } from "./python.js";
import { Disk, Superseded } from "./storage.js";

const channel = new BroadcastChannel(NAME);
let disk, python, cookies, languages;
// Null until the site has started: requests before that are from a tab that had it earlier.
let queue = null;

function stop(error) {
  postMessage(error instanceof Superseded ? { superseded: true } : { failure: String(error) });
  close();
}

async function start(options) {
  ({ languages } = options);
  channel.postMessage({ takesOver: true });
  python = await startPython();
  // Only now, so that the tab before this one has had time to end its last save.
  disk = await Disk.open();
  ({ cookies } = disk);
  if (python.call("open_database", disk.database)) {
    await disk.copyBeforeUpdate();
    python.call("migrate");
    await disk.save(python.readDatabase(), cookies);
  }
  queue = Promise.resolve();
  postMessage({ ready: true, isMidGame: options.hasUpdate && python.call("is_mid_game") });
}

// A service worker sees no cookies and can set none, so they are kept here.
function ask({ method, url, headers, body }, notStored = false) {
  const cookie = Object.entries(cookies).map((pair) => pair.join("="));
  const all = { ...Object.fromEntries(headers), cookie: cookie.join("; ") };
  all["accept-language"] = languages.join(",");
  const answer = python.call("answer", method, url, all, new Uint8Array(body), notStored);
  return { status: answer[0], headers: answer[1], body: answer[2], changedDatabase: answer[3] };
}

function cookiesAfter({ headers }) {
  const jar = { ...cookies };
  for (const [, line] of headers.filter(([header]) => header === "Set-Cookie")) {
    const [, name, value] = line.match(/^\s*([^=]+)=([^;]*)/);
    if (/; Max-Age=0\b/.test(line)) delete jar[name];
    else jar[name] = value;
  }
  return jar;
}

async function answerOnceSaved(request) {
  const answer = ask(request);
  const { changedDatabase } = answer;
  const jar = cookiesAfter(answer);
  if (changedDatabase || JSON.stringify(jar) !== JSON.stringify(cookies)) {
    try {
      await disk.save(changedDatabase ? python.readDatabase() : disk.database, jar);
      if (changedDatabase) postMessage({ isFull: false });
    } catch (error) {
      if (error instanceof Superseded) throw error;
      // On a full disk, pages can still be read, and a league exported.
      if (changedDatabase && request.method !== "GET") return refuse(request);
    }
  }
  cookies = jar;
  return answer;
}

function refuse(request) {
  python.call("take_back", disk.database);
  postMessage({ isFull: true });
  return ask(request, true);
}

async function serve(request) {
  channel.postMessage({ answerTo: request.id, ...(await answerOnceSaved(request)) });
}

addEventListener("message", ({ data }) => start(data).catch(stop));
channel.onmessage = ({ data: { request, takesOver } }) => {
  if (takesOver) stop(new Superseded());
  if (!(request && queue)) return;
  // A failure stays in the queue, since memory may then hold a round that the disk lacks.
  queue = queue.then(() => serve(request));
  queue.catch(stop);
};
