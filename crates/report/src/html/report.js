const [form] = document.forms;
const cases = [...document.querySelectorAll("details")];

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  const verdicts = [...form.querySelectorAll(":checked")].map((box) => box.value);
  const words = form.querySelector("[type=search]").value.trim().toLowerCase();
  for (const entry of cases) {
    entry.hidden = !verdicts.includes(entry.className) || !entry.textContent.toLowerCase().includes(words);
  }
});

// On paper nothing can be opened, so all that did not pass is.
addEventListener("beforeprint", () => {
  for (const entry of cases) entry.open ||= entry.className !== "pass" && entry.className !== "unrun";
});

addEventListener("click", async ({ target }) => {
  if (!target.dataset.report) return;
  try {
    await navigator.clipboard.writeText(target.dataset.report);
    target.textContent = target.dataset.done;
  } catch {
    // A page that is served over plain HTTP has no clipboard, and one in a frame may be refused it.
    target.replaceWith(Object.assign(document.createElement("pre"), { textContent: target.dataset.report }));
  }
});
