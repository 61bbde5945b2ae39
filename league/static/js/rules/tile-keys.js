// The keys of a tile pad. Each has its tile in `data-add`, and the numbers follow the colour.

export function setUpTileKeys(form) {
  const colours = [...form.querySelectorAll("[data-colour]")];
  const special = form.querySelector(".special");

  function chooseColour(chosen) {
    const { colour, letter, names } = chosen.dataset;
    for (const key of colours) key.setAttribute("aria-pressed", key === chosen);
    for (const key of form.querySelectorAll("[data-number]")) {
      key.dataset.add = letter + key.dataset.number;
      key.className = `tile ${colour}`;
      key.setAttribute("aria-label", JSON.parse(names)[key.dataset.number]);
    }
  }

  for (const key of colours) key.addEventListener("click", () => chooseColour(key));
  form.elements.profile?.addEventListener("change", ({ target }) => {
    special.hidden = !special.dataset.profiles.split(" ").includes(target.value);
  });
  chooseColour(colours[0]);
}
