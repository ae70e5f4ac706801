export const styles = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --well: #f6f7f9; --line: #e3e6eb; --ink: #171b23; --quiet: #626b7b;
  --good: #15803d; --bad: #cf2637; --unsure: #a85c05; --healed: #2563d0; --idle: #7b8494;
  --mono: 12.5px/1.55 ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0d1015; --card: #161a22; --well: #10131a; --line: #282e3a; --ink: #e8ebf0; --quiet: #939cad;
    --good: #46c47c; --bad: #ff7580; --unsure: #e9ac47; --healed: #6ea8ff;
  }
}
.good { --tone: var(--good); }
.bad { --tone: var(--bad); }
.unsure { --tone: var(--unsure); }
.healed { --tone: var(--healed); }
.idle { --tone: var(--idle); }

* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  max-width: 1120px; margin: auto; padding: 24px 24px 80px; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif; overflow-wrap: anywhere;
}
a { color: var(--healed); }
b { font-weight: 600; }
code, pre, td { font: var(--mono); white-space: pre-wrap; }
code, dt, .quiet { color: var(--quiet); }
pre { padding: 10px 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.icon {
  flex: none; width: 18px; height: 18px; margin-top: 2px; border-radius: 50%; background: var(--tone);
  fill: none; stroke: var(--card); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round;
}
.tag, .callout { background: color-mix(in srgb, var(--tone) 11%, transparent); }
.tag {
  display: inline-block; margin-left: 4px; padding: 0 8px; border-radius: 10px;
  color: var(--tone); font-size: 12px; font-weight: 500;
}
[class="tag"] { --tone: var(--quiet); }
.callout { padding: 10px 14px; border-radius: 8px; white-space: pre-wrap; }
.callout b { margin-right: 6px; color: var(--tone); }

.masthead { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; color: var(--quiet); }
.masthead b { margin-right: 6px; color: var(--ink); font-size: 17px; font-weight: 700; letter-spacing: -.02em; }
h1 { display: flex; align-items: center; gap: 12px; margin: 24px 0 2px; font-size: 28px; letter-spacing: -.02em; }
h1 .icon { width: 30px; height: 30px; }
header .callout { margin-top: 12px; }
.bar { display: flex; gap: 3px; height: 8px; margin: 16px 0 8px; }
.bar i { border-radius: 4px; background: var(--tone); }
.legend { display: flex; flex-wrap: wrap; gap: 0 18px; color: var(--quiet); }
.legend b { color: var(--tone); }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 10px; margin-top: 16px; }
.figures div, .test { border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.figures div { padding: 10px 16px; }
.figures dt { font-size: 12.5px; }
.figures dd { font-size: 20px; font-weight: 600; }

main { display: grid; gap: 8px; margin-top: 24px; }
.test { overflow: hidden; }
.suite { margin-block: 8px; padding-left: 12px; border-left: 3px solid var(--line); }
.suite > p b { margin-right: 6px; }
.review { margin-top: 16px; }
.review .pairs div { grid-template-columns: 112px 1fr; }
.review .pairs dd { font: inherit; }
h2 { display: inline; font-size: 14.5px; font-weight: 600; }
summary { cursor: pointer; }
summary:focus-visible { outline-offset: -2px; }
summary.row:hover { background: var(--well); }
summary.row::-webkit-details-marker { display: none; }
.row { display: flex; gap: 10px; padding: 8px 16px; list-style: none; }
.test > .row { padding-block: 12px; }
.row::after { content: ""; flex: none; width: 7px; height: 7px; margin: 7px 2px 0 4px; rotate: -45deg; }
summary.row::after { border: solid var(--idle); border-width: 0 1.5px 1.5px 0; }
[open] > .row::after { rotate: 45deg; }
.title { flex: 1; }
.why { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; color: var(--tone); }
.number { flex: none; min-width: 18px; color: var(--quiet); text-align: right; font-variant-numeric: tabular-nums; }
.detail, .time { flex: none; font-size: 13px; line-height: 21px; }
.time { min-width: 60px; text-align: right; font-variant-numeric: tabular-nums; }
.about { display: grid; gap: 8px; padding: 0 16px 12px 44px; }
.diagnosis { padding: 10px 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--well); }
.diagnosis div { display: grid; grid-template-columns: 100px 1fr; }
.facts { display: flex; flex-wrap: wrap; gap: 2px 20px; font-size: 13px; }
.facts dt, .facts dd { display: inline; }
.facts dt { margin-right: 6px; }
.step, .attempt { border-top: 1px solid var(--line); }
.attempt .step { margin-left: 28px; }

.evidence { display: grid; gap: 16px; padding: 16px 20px 20px 44px; border-top: 1px solid var(--line); background: var(--well); }
section { display: grid; gap: 6px; }
h3, .log summary { font-size: 13px; font-weight: 600; }
.check { display: flex; gap: 10px; padding: 10px 14px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.check > div { flex: 1; }
.check.bad { border-color: color-mix(in srgb, var(--bad) 45%, transparent); }
.pairs { display: grid; gap: 2px; margin-top: 6px; }
.pairs div, .reason { display: grid; grid-template-columns: 76px 1fr; align-items: baseline; }
.pairs dt { font-size: 13px; }
.pairs dd { max-height: 12em; overflow: auto; font: var(--mono); white-space: pre-wrap; }
.check:is(.bad, .healed) .pairs div:last-child dd { color: var(--tone); font-weight: 600; }
.reason { white-space: pre-wrap; }
.reason b { color: var(--quiet); font-size: 13px; font-weight: 400; text-transform: capitalize; }
.pictures { display: grid; grid-template-columns: 1fr 1fr; align-items: start; gap: 12px; }
.pictures.looks { grid-template-columns: repeat(auto-fit, minmax(240px, 1fr)); }
.mail pre { max-height: 20em; margin-top: 8px; padding: 8px 0 0; overflow: auto; border-width: 1px 0 0; border-radius: 0; }
figure { overflow: hidden; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
figcaption { display: flex; gap: 10px; padding: 6px 12px; border-bottom: 1px solid var(--line); font-size: 13px; white-space: nowrap; }
figcaption b { flex: none; }
figcaption span { overflow: hidden; color: var(--quiet); text-overflow: ellipsis; }
figure button { display: block; width: 100%; padding: 0; border: 0; background: none; cursor: zoom-in; }
figure img { display: block; width: 100%; max-height: 480px; object-fit: contain; object-position: top; }
.blank { display: block; padding: 48px; color: var(--quiet); text-align: center; }
.log summary span { font-weight: 400; }
table { width: 100%; margin-top: 6px; border-collapse: collapse; }
td { padding: 4px 16px 4px 0; border-top: 1px solid var(--line); vertical-align: top; }
td:not(:last-child) { width: 1%; white-space: nowrap; }
tr.bad { color: var(--bad); }
dialog { max-width: 96vw; max-height: 96vh; margin: auto; padding: 0; border: 0; border-radius: 8px; cursor: zoom-out; }
dialog::backdrop { background: #000b; }
dialog img { display: block; max-width: 100%; }

@media (max-width: 700px) {
  body { padding: 16px 10px; }
  h1 { font-size: 22px; }
  .detail { display: none; }
  .figures { grid-template-columns: repeat(3, auto); gap: 6px; }
  .figures div { padding: 6px 10px; }
  .figures dd { font-size: 16px; }
  .pictures { grid-template-columns: 1fr; }
  .evidence, .about { padding-inline: 16px; }
}`;
