// Show the view that Python drew for the controls' present setting.
const explore = (root, { form: controls, options, lines, views, still }) => {
  const form = document.createElement("form");
  form.innerHTML = `${controls}<p role="status"></p>`;
  // JupyterLab would take the arrow keys, to move between cells.
  form.onkeydown = (event) => void (event.key.startsWith("Arrow") && event.stopPropagation());
  root.querySelector(".hint").replaceWith(form);
  root.classList.add("active");
  const view = root.querySelector(".view");

  const show = (setting) => (view.innerHTML = views[setting].map((i) => lines[i]).join("\n"));
  const draw = () => {
    show(options.map((_, i) => form.elements[`c${i}`].value));
    for (const slider of form.querySelectorAll("[type=range]")) {
      const shown = slider.previousElementSibling;
      shown.innerHTML = options[slider.name.slice(1)][slider.value];
      slider.setAttribute("aria-valuetext", shown.textContent);
    }
    form.lastChild.textContent = view.querySelector(".gist").textContent;
  };
  // Print the still figure, unless the reader has chosen another.
  let touched = false;
  addEventListener("beforeprint", () => touched || show(still));
  addEventListener("afterprint", draw);
  form.oninput = () => {
    touched = true;
    draw();
  };
  form.onsubmit = (event) => event.preventDefault();
  view.onclick = ({ target }) => {
    const row = target.closest("[data-pick]");
    if (row) form.elements.c0[row.dataset.pick].click();
  };
  draw();
};
