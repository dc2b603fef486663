// The entry of the package and of the committed runtime: `hook` takes the lean bundle, all else the full one.
if (process.argv[2] === "hook") module.require("./hook.cjs").main(process.argv.slice(3));
else module.require("./cli.cjs");
