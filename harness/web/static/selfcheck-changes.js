// Says what was fixed and what is new since the last check. Only this tab remembers that.

import { element } from "./selfcheck-common.js";

const KEY = `fairdeal-selfcheck ${location.pathname} ${document.title}`;

export function showChanges(report) {
  const articles = [...report.querySelectorAll(".finding")];
  const now = {
    findings: Object.fromEntries(articles.map((it) => [it.dataset.id, headline(it)])),
    mark: report.querySelector(".total strong")?.textContent,
  };
  const before = exchange(now);
  if (!before) return;
  const fixed = Object.keys(before.findings).filter((id) => !Object.hasOwn(now.findings, id));
  const fresh = articles.filter((it) => !Object.hasOwn(before.findings, it.dataset.id));
  // A finding also goes when a new mistake keeps its requirement from being judged.
  const unjudged = new Set([...report.querySelectorAll(".part li:not(.met)")].map((it) => it.dataset.id));
  const [hidden, mended] = [true, false].map((is) => fixed.filter((id) => unjudged.has(id) === is));
  const counts = [[mended.length, "fixed"], [fresh.length, "new"], [articles.length - fresh.length, "still there"]];
  const said = counts.filter(([count]) => count).map((pair) => pair.join(" ")).join(", ");
  const moved = before.mark && now.mark && before.mark !== now.mark ? ` The mark was ${before.mark}.` : "";
  const list = element("ul");
  for (const id of mended) list.append(entry("fixed", "Fixed", before.findings[id]));
  for (const id of hidden) list.append(entry("unjudged", "Cannot tell yet", before.findings[id]));
  for (const article of fresh) {
    const link = element("a", "", headline(article));
    link.href = `#${article.id}`;
    list.append(entry("new", "New", link));
    article.querySelector(".label").after(" ", element("span", "badge new", "New"));
  }
  const changes = report.querySelector("#changes");
  changes.append(element("p", "", element("strong", "", "Since your last check: "), `${said || "no change"}.${moved}`), list);
  changes.hidden = false;
}

function headline(article) {
  return article.querySelector(".message").textContent;
}

function exchange(now) {
  try {
    const before = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.setItem(KEY, JSON.stringify(now));
    return before;
  } catch {
    return null; // storage is switched off
  }
}

function entry(kind, label, content) {
  return element("li", "", element("span", `badge ${kind}`, label), " ", content);
}
