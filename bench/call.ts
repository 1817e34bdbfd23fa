// The far end of `inFreshProcess`.
const [module, name, ...args] = process.argv.slice(2);
console.log(JSON.stringify(await (await import(module))[name](...args)));

export {};
