import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished } from "vitest";

/** Runs in the page or in a worker: generates code, and tries each way to reach a server. */
const PROBE = `async (url) => {
  const fails = (start) => new Promise((resolve, reject) => start(resolve, reject)).then(() => false, () => true);
  const watch = (make) => fails((resolve, reject) => Object.assign(make(), { onopen: resolve, onload: resolve, onerror: reject }));
  const refused = await Promise.all([
    fails((resolve, reject) => fetch(url, { mode: "no-cors" }).then(resolve, reject)),
    fails((resolve, reject) => import(url).then(resolve, reject)),
    watch(() => new WebSocket(url.replace("http", "ws"))),
    self.document ? watch(() => Object.assign(new Image(), { src: url })) : fails((resolve) => resolve(importScripts(url))),
  ]);
  return { generated: new Function("a", "return a + 1")(1), refused };
}`;

/**
 * Asserts that the page and its workers may generate code, and cannot reach a server of the test's own.
 * `evaluate` runs an expression in the page.
 */
export async function expectPolicyHolds(evaluate: (expression: string) => Promise<unknown>) {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const call = `(${PROBE})("${url}")`;
  // A driver's own code is exempt from the policy, so the probes start from a script element and a timer.
  const script = `window.probes = new Promise((resolve) => setTimeout(resolve)).then(() => {
    const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(`${call}.then(postMessage, (error) => postMessage(String(error)))`)}])));
    return Promise.all([${call}, new Promise((resolve) => { worker.onmessage = ({ data }) => resolve(data); })]);
  })`;
  const add = `document.body.append(Object.assign(document.createElement("script"), { text: ${JSON.stringify(script)} }))`;
  const allowed = { generated: 2, refused: [true, true, true, true] };
  expect(await evaluate(`${add}, window.probes`)).toEqual([allowed, allowed]);
  expect(connections).toBe(0);
  await fetch(url, { headers: { connection: "close" } });
  expect(connections).toBe(1);
}
