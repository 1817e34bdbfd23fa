// The page and its workers run this one script, so the file holds the engine once. Each starts only its own half.
if (typeof document === "undefined") import("./engine/worker.js").then(({ serve }) => serve());
else import("./page.js").then(({ start }) => start());
