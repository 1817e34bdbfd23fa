import { readFileSync } from "node:fs";

const { fragment, storage } = JSON.parse(readFileSync(new URL("format-1/kept.json", import.meta.url), "utf8"));

/** What the first release stored for format-1/fights/crypt.yaml, with these flags and then these changes by controls. */
export const FORMAT_1 = {
  fragment: fragment as string,
  /** PAGE stands for the page's path. */
  storage: storage as Record<string, string>,
  flags: ["--rules", "patch/house.yaml", "--set", "distance=30", "--seed", "9"],
  changes: [
    "sides.ghouls.Ghoul.count=5",
    "sides.party.Knight.abilities.str=18",
    "sides.party.Knight.count=2",
    "sides.party.Squire.weapons=[mace]",
    "rules.monsters.hit_die=4",
  ],
  /** With all of those written in. */
  text: `# Kept by the first release of the workbench.
name: Crypt # Склеп
system: becmi
trials: 800
rules: [../house.yaml, house-2.yaml, { monsters: { hit_die: 4 } }] # our table's
library: folk.yaml
distance: 30
seed: 9
sides:
  party:
    - <<: &knight
        name: Knight # the leader
        from: veteran
        abilities: { str: 18 }
      count: 2
    - { <<: *knight, name: Squire, level: 1, abilities: { str: 16 }, weapons: [mace] }
  ghouls:
    - { name: Ghoul, from: ghoul, count: 5 } # as rolled
`,
};
