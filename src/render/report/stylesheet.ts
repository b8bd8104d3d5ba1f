/** The page's look, in light and dark. A tone's class sets --ink and --wash for whatever is inside it. */
export const STYLESHEET = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0f1216); --card: light-dark(#fff, #171b21); --rule: light-dark(#dde1e6, #2c333c);
  --text: light-dark(#1c2128, #e3e8ee); --quiet: light-dark(#5a6470, #9aa5b1); --link: light-dark(#0b5cc4, #79b4ff);
  --mono: ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
}
.good, .added, ins { --ink: light-dark(#16692f, #6fdd8b); --wash: light-dark(#e2f6e7, #14301d); }
.wait { --ink: light-dark(#1554a8, #8cbfff); --wash: light-dark(#e2eefe, #15283f); }
.warn, mark { --ink: light-dark(#7d5200, #f0c35c); --wash: light-dark(#fdf1cf, #372b10); }
.bad, .removed, del { --ink: light-dark(#b01c26, #ff9a96); --wash: light-dark(#fde7e7, #3e1a1c); }
.plain { --ink: var(--quiet); --wash: light-dark(#eef0f3, #232931); }

* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main, footer { max-width: 1200px; margin: auto; padding: 0 24px; }
footer { padding-block: 32px; color: var(--quiet); font-size: 12px; }
nav {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0 20px; background: var(--card);
  padding: 10px max(24px, 50% - 576px); border-bottom: 1px solid var(--rule);
}
nav > span { margin-right: auto; }
section { scroll-margin-top: 56px; }
h1 { margin: 28px 0 4px; font-size: 22px; font-weight: 600; line-height: 1.7; }
h3 { margin: 0; font-size: 14px; }
h3 .aside { margin-left: 6px; font-weight: 400; }
h2 { margin: 26px 0 8px; font-size: 16px; }
h2 small { margin-left: 8px; font-size: 13px; font-weight: 400; }
h2 small, .aside, dt { color: var(--quiet); }
p, ol, ul, dl, dd, pre, figure, blockquote { margin: 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code, kbd, pre, .diff { font: 12.5px/1.55 var(--mono); unicode-bidi: isolate; }
kbd { padding: 2px 6px; border-radius: 4px; background: var(--page); border: 1px solid var(--rule); user-select: all; }
pre { max-height: 20em; overflow: auto; padding: 6px 10px; border-radius: 6px; background: var(--page); white-space: pre-wrap; }
ins, del { color: var(--ink); font-weight: 600; text-decoration: none; }

.verdict { margin-right: 8px; padding: 3px 12px; border-radius: 6px; background: var(--ink); color: var(--card); }
.badge {
  display: inline-block; flex: none; min-width: 8em; padding: 1px 8px; border-radius: 10px; text-align: center;
  background: var(--wash); color: var(--ink); font-size: 12px; font-weight: 600; white-space: nowrap;
}
.shares { display: flex; flex-wrap: wrap; gap: 3px; margin: 12px 0; }
.shares span { padding: 2px 8px; border-top: 4px solid var(--ink); background: var(--wash); color: var(--ink); font-weight: 600; }
.problem { margin: 8px 0; padding: 8px 12px; border-left: 4px solid var(--ink); background: var(--wash); }
.note, .next { margin-top: 6px; }
.next kbd { background: var(--card); }
.next b { display: inline-block; min-width: 2.8em; text-transform: capitalize; }

.card {
  margin-top: 10px; padding-bottom: 10px; overflow: hidden; background: var(--card);
  border: 1px solid var(--rule); border-left: 4px solid var(--ink); border-radius: 8px;
}
.card h3 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 4px 12px; padding: 10px 14px 0; }
.card h3 code { font-size: 13.5px; font-weight: 700; }
.card .badge { min-width: 0; }
.card > p, .card > pre { margin: 6px 14px 0; }
.card .diff { margin-top: 10px; border-top: 1px solid var(--rule); }
.card:has(> .diff:last-child) { padding-bottom: 0; }
.card p code, .comment code { padding: 1px 5px; border-radius: 4px; background: color-mix(in srgb, var(--rule) 55%, transparent); }
.apart { float: right; margin-left: 12px; }
.forge { margin-left: auto; font-size: 12.5px; font-weight: 400; }
.group { padding: 10px 2px 6px; }
.group h3, .group > details > summary { padding: 0 12px 2px; }
.group tr { border: 0; }
.group td { padding-block: 3px; }
.group td:first-child { width: 1%; }
.group td:nth-child(2) { width: 30%; min-width: 12em; }
.group td:last-child { min-width: 14em; }
.group .body { padding: 0; }

.list, figure { border: 1px solid var(--rule); border-radius: 8px; background: var(--card); overflow-x: auto; }
.list > * + *, tr + tr { border-top: 1px solid var(--rule); }
table { width: 100%; border-collapse: collapse; }
td { padding: 7px 12px; vertical-align: baseline; }
td div { margin: 4px 0 2px; }
.tight { width: 1%; white-space: nowrap; }
.names { width: 30%; min-width: 12em; }
.names + td { min-width: 16em; }
summary { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px; cursor: pointer; }
summary::before { content: "▸"; width: 8px; color: var(--quiet); }
[open] > summary::before { content: "▾"; }
.list > details > summary { padding: 7px 12px; }
.list > details > summary:hover { background: var(--page); }
.body { padding: 2px 0 4px 18px; scroll-margin-top: 120px; }
.list > details > .body { padding: 4px 12px 12px 30px; }
details:has(> :target) { box-shadow: inset 3px 0 var(--link); }
.body > table { margin-top: 8px; border-top: 1px solid var(--rule); }
.more summary { color: var(--quiet); }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 8px 20px; align-items: baseline; }
.history, .tests, .edges { padding: 0; list-style: none; }
.history li + li, .tests li { margin-block: 4px; }
blockquote { margin: 2px 0 0 12px; padding-left: 12px; border-left: 2px solid var(--rule); white-space: pre-wrap; }

.diffs > details > .body { padding: 0; }
.edges, .cut { padding: 4px 30px 10px; }
.body > .diff { margin: 0; }
.diff tr { border: 0; }
.diff td { padding: 0 8px; white-space: pre-wrap; tab-size: 4; }
.diff td:not(:last-child) { width: 1%; color: var(--quiet); text-align: right; white-space: nowrap; user-select: none; }
.diff .added, .diff .removed { background: var(--wash); }
.diff td.mark:not(:empty) {
  min-width: 8.5em; background: linear-gradient(var(--wash) 0 0) var(--card); border-right: 3px solid var(--ink);
  color: var(--ink); font: 600 11px/1.75 system-ui, sans-serif;
}
.diff td.mark.plain { border-color: var(--rule); font-weight: 400; }
.diff td.mark:empty { padding: 0; }
.diff :target { outline: 2px solid var(--link); outline-offset: -2px; scroll-margin-top: 35vh; }
.diff .comment td { padding-block: 6px; background: var(--page); border-block: 1px solid var(--rule); font: 13px/1.6 system-ui, sans-serif; white-space: normal; }
.diff .comment td:first-child { color: var(--ink); font-weight: 600; }
mark { border-radius: 3px; background: var(--wash); color: inherit; box-shadow: 0 0 0 1px var(--ink); }
.tallies { display: flex; gap: 14px; margin-left: auto; font-size: 12px; }
.tallies span { color: var(--ink); }
.diff .gap td { height: 10px; background: var(--page); }
.diff i { margin-left: 2em; color: var(--ink, var(--quiet)); font: italic 11px system-ui, sans-serif; user-select: none; }

figure { padding: 12px; }
svg { display: block; margin: auto; font: 12px var(--mono); }
.arrow { fill: none; stroke: var(--quiet); stroke-width: 1.2; marker-end: url(#tip); }
.arrow.other { stroke-dasharray: 3 4; opacity: 0.6; }
marker { fill: var(--quiet); }
.box rect { fill: var(--wash); stroke: var(--ink); }
.box text { fill: var(--text); }
.box .caption { fill: var(--ink); font-size: 10.5px; }
.box.changed rect { stroke-width: 2.5; }
.box.changed text { font-weight: 700; }

@media (width < 600px) {
  main, footer { padding-inline: 12px; }
  .diff td { padding: 0 4px; }
  .diff td.mark:not(:empty) { min-width: 0; }
}
`;
