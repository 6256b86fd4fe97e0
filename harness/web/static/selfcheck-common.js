// What the page and its player share.

export const byId = (id) => document.getElementById(id);

// It turns every failure into a sentence.
export async function send(url, files, fields = {}) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  let response;
  try {
    response = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } });
  } catch {
    throw new Error("The server cannot be reached. Check your connection, and try again.");
  }
  // A proxy's own errors are not JSON.
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const unexplained = response.status === 413 ? "The upload is too large." : `The server did not answer (${response.status}). Try again.`;
  throw new Error(answer?.error ?? unexplained);
}

export function tell(notice, message) {
  notice.textContent = message;
  notice.hidden = !message;
}

export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
