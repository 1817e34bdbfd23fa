import { option, SYSTEM_IDS } from "../../index.js";
import { writeStarter } from "../../node/index.js";
import { defineCommand } from "../command.js";

export default defineCommand({
  summary: "How do I start?",
  operands: "[FILE]",
  flags: { system: option.withDefault(option.choice("Game", "The game", SYSTEM_IDS), SYSTEM_IDS[0]) },
  examples: [
    ["init", "Write fight.yaml, a commented scenario that runs as it is"],
    [`init dungeon.yaml --system ${SYSTEM_IDS[1]}`, "Choose the name and the game"],
  ],
  async run(session, [path], { system }): Promise<void> {
    session.refuse(["seed", "trials", "set", "rules"], "init: edit the file that it writes");
    session.refuse(["out"], "init: name the file, as in `init folder/fight.yaml`");
    await session.print(await writeStarter(system, path));
  },
});
