// Reads the cockpit's form, and keeps what is picked in it within the rules.

const all = (form, selector) => [...form.querySelectorAll(selector)];
const picked = (form) => all(form, '[name="cards"]:checked');
const chosenGear = (form) => form.querySelector('[name="gear"]:checked');

/** The action that the form would send, or null while the choice is incomplete. */
export function chosenAction(form) {
  const cards = picked(form).map((card) => card.value);
  switch (form.dataset.decision) {
    case "plan": {
      const gear = chosenGear(form);
      const complete = cards.length === Number(gear.dataset.cards);
      return complete ? { type: "plan", gear: Number(gear.value), cards } : null;
    }
    case "react":
      return JSON.parse(form.querySelector('[name="reaction"]:checked').value);
    case "discard":
      return { type: "discard", cards };
    default:
      return null;
  }
}

/** `touched` is the control that has just changed, if any. */
export function keepLegal(form, touched) {
  if (form.dataset.decision === "plan") fitHandToGear(form, touched);
  const anyPicked = picked(form).length ? "some" : "none";
  for (const label of all(form, "[data-if-picked]")) label.hidden = label.dataset.ifPicked !== anyPicked;
}

function fitHandToGear(form, touched) {
  const gear = chosenGear(form);
  const needed = Number(gear.dataset.cards);
  const playable = all(form, '[name="cards"]:enabled');
  const heat = all(form, '[name="cards"]:disabled');
  const cluttered = "cluttered" in gear.dataset;

  // A cluttered hand leaves no choice: every playable card, then Heat to make up the number.
  if (cluttered) for (const card of playable) card.checked = true;
  heat.forEach((card, index) => (card.checked = cluttered && index < needed - playable.length));

  // One card too many replaces another, so that a full selection never blocks a tap.
  const surplus = Math.max(0, picked(form).length - needed);
  const others = picked(form).filter((card) => card !== touched);
  for (const card of others.reverse().slice(0, surplus)) card.checked = false;

  const complete = picked(form).length === needed;
  form.querySelector("button").disabled = !complete;
  for (const prompt of all(form, "[data-gear]")) prompt.hidden = complete || prompt.dataset.gear !== gear.value;
}
