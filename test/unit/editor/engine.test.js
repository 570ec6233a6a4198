import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../../src/extension/engine.js";
import { LiveAudit } from "../../../src/extension/liveAudit.js";
import { plainText } from "../../../src/extension/plainText.js";
import { folderWith } from "../check.js";

/** An engine whose worker answers with the texts it was sent, or misbehaves as asked. */
function engineWith(unsaved = new Map()) {
  const worker = `
    const { parentPort } = require("node:worker_threads");
    parentPort.on("message", ({ id, name, texts }) => {
      if (name === "crash") throw new Error("out of luck");
      while (name === "spin");
      parentPort.postMessage({ type: "answer", id, json: JSON.stringify({ answer: texts }) });
    });`;
  const script = join(folderWith({ "worker.cjs": worker }), "worker.cjs");
  const engine = new Engine(script, () => ({ unsaved: new Map(unsaved) }));
  onTestFinished(() => engine.dispose());
  return engine;
}

function fakeTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
}

test("only the texts that changed are copied to the worker", async () => {
  const unsaved = new Map(Object.entries({ a: "1", b: "2", c: "3" }));
  const engine = engineWith(unsaved);
  expect(await engine.call("echo")).toHaveLength(3);
  unsaved.set("a", "4").delete("b");
  expect(await engine.call("echo")).toEqual([
    ["a", "4"],
    ["b", null],
  ]);
});

test("a worker that dies fails its calls, and the next call starts another with every text", async () => {
  const engine = engineWith(new Map([["a", "1"]]));
  const calls = await Promise.allSettled([engine.call("crash"), engine.call("echo")]);
  expect(calls.map(({ reason }) => reason.message)).toEqual(["out of luck", "out of luck"]);
  expect(await engine.call("echo")).toEqual([["a", "1"]]);
});

test("a cancelled call rejects at once, and a worker that ignores it is replaced", async () => {
  fakeTimers();
  const engine = engineWith();
  const controller = new AbortController();
  const [stuck, behind] = [engine.call("spin", {}, { signal: controller.signal }), engine.call("echo")];
  controller.abort();
  await expect(stuck).rejects.toThrow("aborted");
  vi.runAllTimers();
  await expect(behind).rejects.toThrow("the engine stopped");
  expect(await engine.call("echo")).toEqual([]);
});

/** Audits that take `quick` or `full` milliseconds, and the log of what is reported. */
function liveAudit({ quick, full, reading }) {
  fakeTimers();
  const log = [];
  const run = (request, { signal }, onReading) =>
    new Promise((resolve) => {
      if (request.file === reading) setTimeout(onReading, 100);
      else setTimeout(() => resolve({ partial: request.quick }), request.quick ? quick : full);
      signal.onabort = () => resolve({ partial: false });
    });
  const live = new LiveAudit(run, ({ partial }, { file }, current) =>
    log.push(`${file} ${partial ? "quick" : "full"}${current ? "" : " overtaken"}`),
  );
  const type = async (file, wait) => {
    live.start({ file });
    await vi.advanceTimersByTimeAsync(wait);
  };
  return { log, type, live };
}

test("the newest request wins, and those between are never run", async () => {
  const { log, type } = liveAudit({ quick: 50, full: 500 });
  await type("a", 10);
  await type("b", 10);
  await type("c", 2000);
  expect(log).toEqual(["a quick overtaken", "c quick", "c full"]);
});

test("typing abandons the slow parts of the last audit", async () => {
  const { log, type } = liveAudit({ quick: 5, full: 5000 });
  await type("a", 1000);
  await type("b", 20);
  expect(log).toEqual(["a quick", "b quick"]);
});

test("waiting for one whole result does not make the next keystroke wait for another", async () => {
  const { log, type, live } = liveAudit({ quick: 5, full: 5000 });
  await type("a", 100);
  live.wantWhole();
  await vi.advanceTimersByTimeAsync(1000);
  await type("b", 20);
  expect(log).toEqual(["a quick", "b quick"]);
});

test("a long read gives way to a newer request", async () => {
  const { log, type } = liveAudit({ quick: 5, full: 5000, reading: "a" });
  await type("a", 10);
  await type("b", 200);
  expect(log).toEqual(["b quick"]);
});

test("an audit that is fast in full stops being run twice", async () => {
  const { log, type } = liveAudit({ quick: 5, full: 10 });
  await type("a", 1000);
  await type("b", 1000);
  expect(log).toEqual(["a quick", "a full", "b full"]);
});

test("nothing is reported after a stop", async () => {
  const { log, type, live } = liveAudit({ quick: 50, full: 500 });
  await type("a", 10);
  live.stop();
  await vi.runAllTimersAsync();
  expect(log).toEqual([]);
});

test("icons, links and escapes in users' text are made inert", () => {
  const text = plainText("$(bug) [go](command:quit) \u001b[31m f(x)");
  expect(text).not.toMatch(/\$\(|\]\(|\p{Cc}/u);
  expect(text.replaceAll("\u200b", "")).toBe("$(bug) [go](command:quit)  [31m f(x)");
});
