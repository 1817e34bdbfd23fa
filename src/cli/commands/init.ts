import { InputError, option, SYSTEM_IDS } from "../../index.js";
import { shippedGames, writeStarter } from "../../node/index.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "How do I start?",
  operands: "[FILE]",
  flags: {
    system: option.choice("Game", `The game, ${SYSTEM_IDS[0]} unless given`, SYSTEM_IDS),
    from: option.text("Shipped game", "A small game to start your own from: 2d6, 3d6, d100, d20 or d6-pool"),
  },
  examples: [
    ["init", "Write fight.yaml, a commented scenario that runs as it is"],
    [`init dungeon.yaml --system ${SYSTEM_IDS[1]}`, "Choose the name and the game"],
    [`init game.yaml --system ${SYSTEM_IDS[2]}`, "Start a game of your own"],
    ["init game.yaml --from d20", "Start it from a d20 against armour class"],
  ],
  async run(session, [path], { system, from }): Promise<void> {
    session.refuse(["seed", "trials", "set", "rules"], "init: edit the file that it writes");
    session.refuse(["out"], "init: name the file, as in `init folder/fight.yaml`");
    const needed = from === undefined ? undefined : (await shippedGames())[0].system;
    if (needed && system && system !== needed) {
      throw new InputError(`--from starts a game of your own, and cannot be used with --system ${system}.`);
    }
    await session.print(await writeStarter(needed ?? system ?? SYSTEM_IDS[0], path, from));
  },
});
