// The pocket edition's worker, with stand-ins for Python, the disk and the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as idle } from "node:timers/promises";
import { runInNewContext } from "node:vm";

const WORKER = new URL("../../league/pocket/browser/worker.js", import.meta.url);
class Superseded extends Error {}

// Only the first request writes: any other is a retry, which the database in memory knows already.
async function startWorker(save) {
  const [answers, news, channel] = [[], [], {}];
  let requests = 0;
  let start;
  channel.postMessage = (message) => message.answerTo && answers.push(message.answerTo);
  const python = {
    call: (name) => name === "answer" && [200, [], "", requests++ === 0],
    readDatabase: () => new Uint8Array(),
  };
  runInNewContext(readFileSync(WORKER, "utf8").replace(/^import .*/gm, ""), {
    NAME: "pocket",
    Superseded,
    Disk: { open: async () => ({ cookies: {}, save }) },
    startPython: async () => python,
    BroadcastChannel: new Proxy(class {}, { construct: () => channel }),
    addEventListener: (_, listener) => (start = listener),
    postMessage: (message) => news.push(...Object.keys(message)),
    // A worker that has closed still runs the promises that were ready.
    close() {},
  });
  await start({ data: { languages: [] } });
  for (const id of ["round", "retry"])
    channel.onmessage({ data: { request: { id, headers: [] } } });
  await idle();
  return { answers, news };
}

test("a round and its retry are answered in turn, once the round is saved", async () => {
  const { answers } = await startWorker(async () => {});
  assert.deepEqual(answers, ["round", "retry"]);
});

test("a retry is not confirmed after another tab has kept its round from the disk", async () => {
  const { answers, news } = await startWorker(() => Promise.reject(new Superseded()));
  assert.deepEqual([answers, news.at(-1)], [[], "superseded"]);
});
