/** Names that mean something to HTML, Markdown, CSV, a terminal, Vega or a JavaScript object. */
export const HOSTILE_NAMES = [
  "2",
  "1",
  "007",
  "__proto__",
  "constructor",
  "Sir A. B.",
  "<b>",
  "</svg><script>alert(1)</script>",
  "=SUM(1)",
  'a|b "c" `d` [e]',
  "$1 $& 3.14159265",
  "Копейщик",
  "槍兵",
];

export function unescapeMarkup(markup: string) {
  return markup.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"').replaceAll("&amp;", "&");
}
