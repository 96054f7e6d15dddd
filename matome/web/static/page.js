// The copy button. All else on the page works without a script.

function summaryWithSources(card) {
  const sources = new Map();
  const sentences = [...card.querySelectorAll(".citation")].map((link) => {
    const id = new URL(link.href).searchParams.get("id");
    if (!sources.has(id)) {
      const caption = [...link.querySelector(".source").children].map((part) => part.textContent).join(" ");
      sources.set(id, { number: sources.size + 1, caption });
    }
    return `${link.querySelector(".sentence").textContent} [${sources.get(id).number}]`;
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
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
}

for (const button of document.querySelectorAll("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    await copy(summaryWithSources(button.closest(".card")));
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  });
}
