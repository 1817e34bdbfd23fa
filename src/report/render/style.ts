import { COLOUR_CSS, FONT } from "../theme.js";

/** The look of every report and of the workbench. Rules for blocks apply inside an element of class `report`. */
export const REPORT_CSS = `${COLOUR_CSS}
:root{color-scheme:light dark;--mono:ui-monospace,SFMono-Regular,Menlo,Consolas,"Liberation Mono",monospace}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.5 ${FONT};text-size-adjust:100%}
a{color:var(--side-0);text-underline-offset:.15em}
:focus-visible{outline:2px solid var(--accent);outline-offset:2px}
.muted{color:var(--muted)}
.defs{position:absolute;width:0;height:0}
.swatch{flex:none;margin-right:.4em;vertical-align:-.03em}
.info{--tone:var(--faint)}.good{--tone:var(--good)}.warning{--tone:var(--warning)}.bad{--tone:var(--bad)}
.sheet{max-width:858px;margin:32px auto 0;padding:44px 48px;background:var(--card);border:1px solid var(--line);border-radius:12px}
.sheet+footer{padding:16px 16px 40px;color:var(--muted);font-size:13px;text-align:center}
.report{overflow-wrap:break-word}
.report h1{margin:0;font-size:30px;line-height:1.2;letter-spacing:-.015em}
.report h1+p{margin:6px 0 0;font-size:14px}
.report h2{margin:44px 0 12px;padding-top:20px;border-top:1px solid var(--line);font-size:21px;line-height:1.3}
.report :is(h3,h4){margin:28px 0 8px;font-size:17px}
.report p,.report ul{margin:12px 0}
.report .verdict{margin:22px 0;font-size:22px;line-height:1.35;font-weight:500}
.report .verdict.long{font-size:19px;line-height:1.4}
.report .verdict:not(.info){padding-left:16px;border-left:5px solid var(--tone)}
.report .notice{padding:10px 14px;border-left:4px solid var(--tone);border-radius:0 6px 6px 0;background:color-mix(in srgb,var(--tone) 11%,transparent);font-size:14px}
.report .notice.warning+.warning{margin-top:-11px}
.report .notice.warning::before{content:"Warning: ";font-weight:600}
.report .notice.bad::before{content:"Problem: ";font-weight:600}
.report code{font:.88em var(--mono)}
.report p>code{display:inline-block;max-width:100%}
.report pre{margin:12px 0;padding:12px 14px;overflow-x:auto;border-radius:6px;background:var(--wash);font-size:15px;line-height:1.4}
.report .command{white-space:pre-wrap}
.report .tiles{display:flex;flex-wrap:wrap;gap:10px;margin:20px 0}
.report .tiles>div{flex:1 1 140px;display:flex;flex-direction:column;justify-content:space-between;min-width:0;padding:12px 14px;border:1px solid var(--line);border-radius:8px;font-size:13.5px}
.report .tiles dd{margin:0}
.report .tiles b{display:block;font-size:27px;line-height:1.3;font-weight:600;letter-spacing:-.01em}
.report .scroll{margin:12px 0;overflow-x:auto;background:linear-gradient(270deg,var(--card) 50%,transparent) right/48px 100% no-repeat local,linear-gradient(270deg,var(--faint),transparent) right/14px 100% no-repeat}
.report td code{overflow-wrap:anywhere}
.report td:has(code){min-width:10em}
.report td>.named{display:inline-flex;align-items:baseline}
.report table{width:100%;border-collapse:collapse;font-size:14px;line-height:1.4}
.report :is(th,td){padding:7px 14px 7px 0;border-bottom:1px solid var(--line);text-align:left;vertical-align:baseline}
.report :is(th,td):last-child{padding-right:0}
.report th{color:var(--muted);font-size:13px;font-weight:600;vertical-align:bottom}
.report .figure{text-align:right;font-variant-numeric:tabular-nums}
.report td.figure .muted{font-size:12.5px;white-space:nowrap}
.report figure{margin:28px 0}
.report figcaption span{display:block;font-size:14px}
.report .legend{display:flex;flex-wrap:wrap;gap:2px 18px;margin:8px 0 0;padding:0;list-style:none;font-size:13.5px}
.report .chart{margin-top:8px;container-type:inline-size}
.report :is(.wide,.narrow,.small)>svg{display:block;width:100%;height:auto;overflow:visible}
.report :is(.narrow,.small){max-width:440px}
.report .narrow{display:none}
@container (max-width:599px){.report .wide{display:none}.report .narrow{display:block}}
.report .grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,300px),1fr));gap:8px 36px;align-items:start}
.report .grid>*{min-width:0;margin:8px 0}
.report .terms{margin:12px 0;font-size:14px;line-height:1.4}
.report .terms>div{display:flex;flex-wrap:wrap;gap:2px 20px;padding:7px 0;border-bottom:1px solid var(--line)}
.report .terms dt{flex:1 1 290px;min-width:0}
.report .terms dd{flex:2 1 290px;min-width:0;margin:0}
.report .badge{padding:0 7px 1px;border:1px solid var(--tone);border-radius:9px;color:var(--muted);font-size:12px;white-space:nowrap}
.report details{margin:8px 0}
.report summary{padding:4px 0;cursor:pointer}
.report summary::marker{color:var(--muted)}
.report figure summary{width:fit-content;color:var(--muted);font-size:13.5px}
.report .log{font-size:14px}
.report .log p{margin:16px 0 4px;color:var(--muted);font-size:12.5px;font-weight:600;letter-spacing:.05em;text-transform:uppercase}
.report .log ul{margin:0;padding:0;list-style:none}
.report .log li{padding:5px 0 1px 12px;border-left:3px solid var(--paint,var(--line))}
.report .log .detail{padding:0 0 1px 28px;color:var(--muted)}
@media (max-width:880px){.sheet{margin:0;padding:24px max(16px,4vw);border-width:0 0 1px;border-radius:0}}
@media (min-width:561px){.report td.figure{white-space:nowrap}}
@media screen and (max-width:560px){
.report h1{font-size:24px}
.report .verdict{font-size:19px}
.report .verdict.long{font-size:17px}
.report table{font-size:13px}
.report :is(th,td){padding-right:10px}
.report .stacked thead{display:none}
.report .stacked tr{display:flex;flex-wrap:wrap;align-items:baseline;gap:4px 18px;padding:9px 0;border-bottom:1px solid var(--line)}
.report .stacked td{padding:0;border:0;text-align:left}
.report .stacked td:empty{display:none}
.report .stacked td:not(.figure){font-weight:600}
.report .stacked td:not(.figure):has(+.figure){flex:1 1 100%}
.report .stacked td:not(.figure)+td:not(.figure):has(+.figure){flex-basis:75%}
.report .stacked .figure::before{content:attr(data-label);display:block;color:var(--muted);font-size:12px}
}
@media print{
:root{color-scheme:light;print-color-adjust:exact}
body{background:none;font-size:11pt}
.sheet{max-width:none;margin:0;padding:0 8px;border:0}
.report :is(figure,tr,.terms>div,.tiles,.notice){break-inside:avoid}
.report :is(h2,h3,summary){break-after:avoid}
.report p>code{display:inline-block;max-width:100%}
.report pre{white-space:pre-wrap}
.report .scroll{overflow:visible;background:none}
#assumptions details::details-content{content-visibility:visible}
.report figure details:not([open]){display:none}
}`;
