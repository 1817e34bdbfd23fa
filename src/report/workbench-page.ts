import { z } from "zod";
import { escapeMarkup } from "./text.js";

const packedFile = z.object({
  /** A bare file name, unique in its draft: the page holds no folder of the machine that wrote it. */
  name: z.string(),
  text: z.string(),
  /** Each reference to another file, as written in this one, with that file's name. */
  links: z.array(z.tuple([z.string(), z.string()])),
});

/** All that decides a fight's numbers. It is stored in pages, in links and in the browser. */
export const draftSchema = z.object({
  /** The scenario, then the files that it needs. */
  files: z.array(packedFile).min(1),
  /** The names of the files that `--rules` lays over the scenario. */
  rules: z.array(z.string()),
  /** Each acts like `--set PATH=VALUE`, in order. */
  changes: z.array(z.object({ path: z.string(), value: z.string() })),
});

export type Draft = z.infer<typeof draftSchema>;
export type PackedFile = Draft["files"][number];
export type Change = Draft["changes"][number];

export interface Offered {
  readonly title: string;
  /** The heading under which the picker lists it. */
  readonly group: string;
  readonly draft: Draft;
}

export interface Bundle {
  readonly script: string;
  readonly style: string;
}

/** The ids of the page's three parts. */
export const PARTS = { style: "style", script: "script", scenarios: "scenarios" } as const;

/**
 * The page can reach nothing outside itself, and its workers inherit that. `unsafe-eval` is for the code that the engine
 * and Vega generate.
 */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval'",
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** The whole workbench as one file, which opens on the first scenario. The page also calls this, to copy itself. */
export function workbenchPage({ script, style }: Bundle, scenarios: readonly Offered[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="generator" content="fairfight">
<link rel="icon" href="data:,">
<title>${escapeMarkup(scenarios[0].title)} · fairfight workbench</title>
<style id="${PARTS.style}">${style}</style>
</head>
<body>
<noscript>The workbench plays its fights in your browser, so it needs JavaScript.</noscript>
<script id="${PARTS.scenarios}" type="application/json">${JSON.stringify(scenarios).replaceAll("<", "\\u003c")}</script>
<script id="${PARTS.script}">${script}</script>
</body>
</html>
`;
}
