// Turn each cell tagged "live" into an editor with Run, Stop and Reset.
{
  const { words, bytes, ...settings } = JSON.parse(document.getElementById("live-settings").text);
  for (const key of ["runtime", "ours"]) settings[key] = new URL(settings[key], location).href;
  const workerUrl = new URL("worker.js", document.currentScript.src);
  let worker;
  let busy; // the one exercise that is running, if any

  class Exercise {
    constructor(cell) {
      const input = cell.querySelector(".cell_input");
      this.original = input.querySelector("pre").textContent.trimEnd();
      input.insertAdjacentHTML("afterend", `
        <div class="live">
          <textarea aria-label="${words.code}" wrap="off" spellcheck="false"
            autocapitalize="off" autocorrect="off" autocomplete="off" translate="no"></textarea>
          <div class="buttons">
            <button class="run">${words.run}</button>
            <button class="stop" disabled>${words.stop}</button>
            <button class="reset">${words.reset}</button>
            <progress max="${bytes}" aria-label="${words.loading}" hidden></progress>
            <span role="status"></span>
          </div>
          <div class="explorer result" hidden></div>
          <p class="original">${words.original}</p>
        </div>`);
      cell.classList.add("is-live");
      this.part = (selector) => cell.querySelector(`.live ${selector}`);
      this.editor = this.part("textarea");
      this.editor.oninput = () => {
        sessionStorage.setItem(this.original, this.editor.value); // outlasts a reload
        this.fit();
        this.part(".result").classList.add("stale");
        if (busy !== this) this.say("changed");
      };
      this.editor.onkeydown = (event) => {
        if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
          event.preventDefault();
          this.run();
        }
      };
      for (const action of ["run", "stop", "reset"]) this.part(`.${action}`).onclick = () => this[action]();
      this.editor.value = sessionStorage.getItem(this.original) ?? this.original;
      this.fit();
      this.say("keys");
    }

    fit() {
      this.editor.rows = this.editor.value.split("\n").length;
    }

    say(word) {
      this.part("[role=status]").innerHTML = words[word];
      this.part("[role=status]").dataset.word = word;
      this.part("progress").hidden = word !== "loading";
      if (busy !== this && document.activeElement === this.part(".stop")) this.part(".run").focus();
      this.part(".stop").disabled = busy !== this;
    }

    show(html) {
      this.part(".result").innerHTML = html;
      this.part(".result").hidden = !html;
    }

    run() {
      if (location.protocol === "file:") return this.say("file");
      if (busy === this && !this.part("progress").hidden) return; // still loading
      busy?.stop();
      busy = this;
      this.part(".result").classList.add("stale");
      this.part("progress").value = 0;
      this.say(worker ? "running" : "loading");
      worker ??= new Worker(workerUrl, { type: "module" });
      worker.onmessage = ({ data }) => this.hear(data);
      worker.onerror = () => this.stop("failed");
      worker.postMessage({ ...settings, code: (this.sent = this.editor.value) });
    }

    hear({ loaded, running, html, ok, failure }) {
      // Once all is downloaded, the bar has no value while Python starts.
      if (loaded >= bytes) this.part("progress").removeAttribute("value");
      else if (loaded) this.part("progress").value = loaded;
      else if (running) this.say("running");
      else if (failure) {
        this.stop("failed");
        this.part("[role=status]").append(` (${failure})`);
      } else {
        busy = undefined;
        const stale = this.editor.value !== this.sent;
        this.part(".result").classList.toggle("stale", stale);
        this.show(html);
        this.say(stale ? "changed" : ok ? "done" : "error");
      }
    }

    stop(why = "stopped") {
      if (busy !== this) return;
      worker.onmessage = null;
      worker.terminate();
      worker = busy = undefined;
      this.show("");
      this.say(why);
    }

    reset() {
      this.stop();
      sessionStorage.removeItem(this.original);
      this.editor.value = this.original;
      this.fit();
      this.show("");
      this.say("keys");
    }
  }

  const cells = document.querySelectorAll(".cell.tag_live");
  for (const cell of cells) new Exercise(cell);
  const link = `<a href="#${cells[0].closest("section").id}">${words.start}</a>`;
  document.querySelector("article section section").insertAdjacentHTML(
    "beforebegin", `<p class="live-welcome">${words.welcome} ${link}</p>`);
}
