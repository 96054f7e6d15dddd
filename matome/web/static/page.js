// The copy button, and the search form after Back. All else on the page works without a script.

// A page that the browser kept whole comes back with what was typed for the next one.
addEventListener("pageshow", (event) => event.persisted && document.querySelector(".search")?.reset());

function summaryWithSources(card) {
  const sources = new Map();
  const sentences = [...card.querySelectorAll(".citation")].map((link) => {
    const address = new URL(link.dataset.source, location);
    const id = address.searchParams.get("id");
    if (!sources.has(id)) {
      const parts = [...link.querySelector(".source").children].map((part) => part.textContent);
      sources.set(id, { number: sources.size + 1, caption: [...parts, `(ID ${id})`, address].join(" ") });
    }
    const tally = link.parentElement.querySelector(".tally");
    return `${tally ? `${tally.textContent}: ` : ""}${link.querySelector(".sentence").textContent} [${sources.get(id).number}]`;
  });
  return [...sentences, "", ...[...sources.values()].map((each) => `[${each.number}] ${each.caption}`)].join("\n");
}

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Over plain HTTP from another machine, browsers offer only the older interface.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("The browser refused to copy.");
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const card = button.closest(".card");
    const [text, refusal] = [summaryWithSources(card), card.querySelector(".uncopied")];
    refusal.hidden = await copy(text).then(() => true, () => false);
    if (!refusal.hidden) {
      const field = refusal.querySelector("textarea");
      field.value = text;
      field.focus();
      field.select();
      return;
    }
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
