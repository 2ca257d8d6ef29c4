// A large round's PDF takes a while, so it is fetched with its progress and then offered as a file.
{
  const form = document.getElementById("papers");
  const panel = document.getElementById("papers-progress");
  const button = form.querySelector("button");
  const working = panel.querySelector("label");
  const bar = panel.querySelector("progress");
  const failure = panel.querySelector("[role=alert]");
  const link = panel.querySelector("a");

  async function* linesOf(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      for (const line of lines) yield JSON.parse(line);
    }
  }

  // The last line, which has the file or an error; nothing if the connection broke.
  async function fetchPapers() {
    try {
      const response = await fetch(`${panel.dataset.url}?${new URLSearchParams(new FormData(form))}`);
      for await (const line of linesOf(response)) {
        if (!line.of) return line;
        bar.max = line.of;
        bar.value = line.done;
      }
    } catch {
      // The caller says so.
    }
    return {};
  }

  function offer({ name, file }) {
    const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/pdf" }));
    link.download = name;
    link.hidden = false;
    link.focus();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    link.hidden = true;
    failure.hidden = true;
    bar.removeAttribute("value");
    working.hidden = false;
    const last = await fetchPapers();
    working.hidden = true;
    button.disabled = false;
    if (last.file) {
      offer(last);
    } else {
      failure.textContent = last.error ?? failure.dataset.broken;
      failure.hidden = false;
    }
  });
}
