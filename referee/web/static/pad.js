// The pad fills the blanks of a choice, and sends the line. It knows no game: table/pad/ makes the choices.
(() => {
  "use strict";
  const pad = document.getElementById("pad");
  if (!pad) return;

  const part = (name) => document.getElementById(`pad-${name}`);
  const sheet = part("sheet");
  const version = () => Number(document.body.dataset.version);
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const randomId = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(16)).join("");
  const phone = randomId();
  const ANSWERS_KEPT = 20;
  const LONGEST_WAIT = 8000;
  const DOUBLE_TAP = 300;

  function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function button(label, onclick, properties = {}) {
    return element("button", { type: "button", onclick, ...properties }, element("bdi", {}, label));
  }

  const group = (className, children) => element("div", { className }, ...children);

  // Not `onkeydown`, which would swallow every key for which it returned false.
  const onEnter = (box, act) => box.addEventListener("keydown", (event) => event.key === "Enter" && act());

  // Sending

  const answers = [];
  let isSending = false;

  function post(address, body) {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), LONGEST_WAIT);
    const headers = { "Content-Type": "application/json" };
    return fetch(address, { method: "POST", headers, body: JSON.stringify({ ...body, phone }), signal: stop.signal });
  }

  // Each try has the same `tap`, so the line counts once even if only its answer was lost.
  async function deliver(request) {
    for (let wait = 250; ; wait = Math.min(2 * wait, 2000)) {
      try {
        const response = await post("line", request);
        if (response.status === 404) return { ok: false, error: "This link no longer works. Ask the host for the new one." };
        if (response.status !== 429) {
          const isAnswer = response.headers.get("Content-Type")?.includes("json");
          return isAnswer ? await response.json() : { ok: false, error: await response.text() };
        }
      } catch {
        show("No answer yet. Trying again…", true);
      }
      await pause(wait);
    }
  }

  function setSending(is) {
    isSending = is;
    for (const place of [pad, sheet, part("dock")]) place.setAttribute("aria-disabled", is);
  }

  // Until the pad is drawn again it shows the turn that has just gone, so it takes no tap.
  async function send(line, drawnFor) {
    setSending(true);
    const doubleTapIsOver = pause(DOUBLE_TAP); // An answer can come sooner, and the second tap would fold the next player.
    const answer = await deliver({ line, version: drawnFor, tap: randomId() });
    for (let waited = 0; version() < answer.version && waited < LONGEST_WAIT; waited += 10) {
      if (waited === 300) redraw(); // Not at once: the change usually brings its own, and a second would eat a tap.
      await pause(10);
    }
    await doubleTapIsOver;
    setSending(false);
    answers.unshift({ text: (answer.ok ? answer.text : answer.error) || "Done.", refused: !answer.ok });
    answers.splice(ANSWERS_KEPT);
    showLastAnswer();
    part("live").textContent = `${answers[0].text} ${part("question").textContent}`;
    showOffer(answer.offer, answer.version);
    return answer.ok;
  }

  function show(text, isWarning) {
    part("answer").textContent = text;
    part("answer").classList.toggle("refused", isWarning);
  }

  function showLastAnswer() {
    show(answers[0]?.text.trim() ?? "", answers[0]?.refused ?? false);
  }

  function showOffer(line, madeAt) {
    const onclick = () => {
      close();
      send(line, madeAt);
    };
    Object.assign(part("offer"), { hidden: !line, textContent: line ?? "", onclick });
    part("offer").dataset.version = madeAt;
  }

  // The choice that is being filled. `path` has the labels that lead to it, by which it is found after a redraw.

  let entry = null;
  let lastLabel = "";

  const choiceOf = (source) => JSON.parse(source.dataset.choice);
  const sourceOf = (label) => [...pad.querySelectorAll("[data-choice]")].find((each) => choiceOf(each).label === label);
  const allChoices = () => [...pad.querySelectorAll("[data-choice]")].map(choiceOf);
  const state = () => pad.querySelector(".pad-choices").dataset;
  const blanksOf = (choice) => (choice.parts ?? []).filter((each) => typeof each !== "string");

  function find([first, ...inner]) {
    const source = sourceOf(first);
    return inner.reduce((found, label) => found?.menu?.find((each) => each.label === label), source && choiceOf(source));
  }

  function open(path) {
    const choice = find(path);
    if (!choice) return close();
    // `filled` has the items of each blank that is done, and `picked` and `text` those of the one on show.
    entry = { path, choice, filled: [], picked: [], text: "" };
    lastLabel = path[0];
    goOn();
  }

  function close() {
    const wasOpen = !sheet.hidden;
    entry = null;
    sheet.hidden = true;
    pad.inert = false;
    part("blank").replaceChildren();
    if (wasOpen) focusPad();
  }

  function focusPad() {
    (sourceOf(lastLabel) ?? part("question")).focus({ preventScroll: true });
  }

  function fill(items) {
    entry.filled.push(items);
    Object.assign(entry, { picked: [], text: "" });
    goOn();
  }

  function goOn() {
    if (!entry.choice.menu && entry.filled.length === blanksOf(entry.choice).length) return finish();
    draw();
    part("title").focus();
  }

  async function finish() {
    const sent = entry;
    const filled = sent.filled.map((items) => items.map((item) => item.words).join(" "));
    const words = sent.choice.parts.map((each) => (typeof each === "string" ? each : filled.shift()));
    const isTaken = await send(words.filter(Boolean).join(" "), version());
    if (isTaken && sent.choice.leads_on && state().following) return open([state().following]);
    if (isTaken || !sent.filled.length) return close();
    back(); // What was entered is kept, to be mended.
    follow();
  }

  function back() {
    if (entry?.picked.length) entry.picked.pop();
    else if (entry?.filled.length) {
      const items = entry.filled.pop();
      const blank = blanksOf(entry.choice)[entry.filled.length];
      entry.picked = blank.type === "NewCards" ? items.slice(0, -1) : blank.several ? items : [];
      entry.text = items[0]?.text ?? "";
    } else return entry?.path.length > 1 ? open(entry.path.slice(0, -1)) : close();
    draw();
  }

  function* leaves(choices, path = []) {
    for (const choice of choices) {
      if (choice.menu) yield* leaves(choice.menu, [...path, choice.label]);
      else yield { choice, path: [...path, choice.label] };
    }
  }

  // Two choices make the same line if they have the same words, such as whose bet it is, and the same kinds of blank.
  const shapeOf = (choice) => JSON.stringify([choice.occasion, choice.parts.map((each) => each.type ?? each)]);

  // After a redraw, what is half entered stays for as long as its choice is on offer, wherever that now stands.
  function follow() {
    if (entry.choice.menu) {
      if (!find(entry.path)?.menu) return close();
      entry.choice = find(entry.path);
    } else {
      const same = [...leaves(allChoices())].find(({ choice }) => shapeOf(choice) === shapeOf(entry.choice));
      if (!same) {
        close();
        return show("The table has moved on, so that was not taken.", true);
      }
      Object.assign(entry, same);
      const blank = blanksOf(entry.choice)[entry.filled.length];
      if (blank.type === "NewCards") entry.picked.splice(blank.most - 1);
    }
    if (appearance() !== entry.drawnAs) draw();
  }

  const takenCards = () => sourceOf(entry.path[0])?.closest("[data-taken]").dataset.taken ?? "";
  const appearance = () => JSON.stringify([entry.choice, takenCards()]);

  function showSheet(title, children) {
    const focused = document.activeElement;
    const name = (each) => each.ariaLabel ?? each.textContent;
    const hadFocus = part("blank").contains(focused);
    part("title").textContent = title;
    part("blank").replaceChildren(...children);
    sheet.hidden = false;
    pad.inert = true;
    sheet.querySelector(".pad-tabs [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
    if (!hadFocus) return;
    const same = [...part("blank").querySelectorAll("button:enabled, input")].find((each) => name(each) === name(focused));
    (same ?? part("title")).focus({ preventScroll: true });
  }

  function draw() {
    const { path, choice, filled } = entry;
    const blank = blanksOf(choice)[filled.length];
    const soFar = filled.flat().map((item) => item.label).filter(Boolean).join(", ");
    const title = [...path.filter((label, at) => label !== "More" || at === path.length - 1), soFar, choice.prompts?.[filled.length]];
    const drawBlank = choice.menu ? drawMenu : { Pick: drawPick, Sum: drawSum, NewCards: drawCards }[blank.type];
    entry.drawnAs = appearance();
    showSheet([...new Set(title)].filter(Boolean).join(" · ").replaceAll("…", ""), drawBlank(blank));
  }

  // Blanks

  const isPicked = (item) => entry.picked.some((each) => each.words === item.words);
  const isUsed = (item) => entry.filled.flat().some((each) => each.words === item.words);

  function drawMenu() {
    const { path, choice } = entry;
    return [group("pad-list", choice.menu.map(({ label }) => button(label, () => open([...path, label]))))];
  }

  function doneButton(blank) {
    return button("Done", () => fill(entry.picked), { className: "pad-go", disabled: entry.picked.length < blank.least });
  }

  function drawPick(blank) {
    const items = blank.items.filter((item) => !(blank.others && isUsed(item)));
    if (blank.or_typed) return drawSearch(blank, items);
    if (!blank.several) return [group("pad-list", items.map((item) => button(item.label, () => fill([item]))))];
    const pick = (isWanted) => () => {
      entry.picked = items.filter(isWanted);
      draw();
    };
    const toggle = (item) => pick((each) => isPicked(each) !== (each === item));
    const toggles = items.map((item) => button(item.label, toggle(item), { ariaPressed: isPicked(item) }));
    return [group("pad-list", toggles), group("pad-end", [button("All", pick(() => true)), doneButton(blank)])];
  }

  function drawSearch(blank, items) {
    const squeezed = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const isName = blank.or_typed === "name";
    const ariaLabel = isName ? "Name" : "Search";
    const box = element("input", { value: entry.text, ariaLabel, placeholder: ariaLabel, autocomplete: "off" });
    const found = group("pad-list pad-found", []);
    box.oninput = () => {
      const text = (entry.text = box.value).trim();
      const matches = (item) => text.split(" ").every((word) => squeezed(item.label + (item.aliases ?? "")).includes(squeezed(word)));
      const typed = { words: isName ? `"${text}"` : text, label: `“${text}”`, text };
      const offered = [...items.filter(matches), ...(text ? [typed] : [])];
      found.replaceChildren(...offered.map((item) => button(item.label, () => fill([item]))));
    };
    onEnter(box, () => (isName ? found.lastChild : found.firstChild)?.click());
    box.oninput();
    return [box, found];
  }

  function drawSum(blank) {
    const money = (hundredths) => blank.currency + (hundredths / 100).toFixed(hundredths % 100 ? 2 : 0);
    const range = blank.most ? `${money(blank.least)} to ${money(blank.most)}` : blank.least > 1 ? `${money(blank.least)} or more` : "Amount";
    const box = element("input", { className: "pad-sum", inputMode: "none", ariaLabel: range, placeholder: range });
    const done = button("Done", () => fill([{ words: entry.text, label: blank.currency + entry.text, text: entry.text }]), { className: "pad-go" });
    const enter = (text) => {
      if (/^\d{0,12}(\.\d{0,2})?$/.test(text)) entry.text = text;
      box.value = entry.text;
      const hundredths = Math.round(parseFloat(entry.text) * 100);
      done.disabled = entry.text.endsWith(".") || !(hundredths >= blank.least && hundredths <= (blank.most ?? Infinity));
      hint.textContent = entry.text && range !== "Amount" ? range : "";
    };
    const hint = element("p", { className: "pad-caption" });
    box.oninput = () => enter(box.value);
    onEnter(box, () => done.click());
    enter(entry.text);
    const keys = [..."123456789.0"].map((key) => button(key, () => enter(entry.text + key)));
    keys.push(button("⌫", () => enter(entry.text.slice(0, -1)), { ariaLabel: "Delete" }));
    const usual = blank.usual.map((item) => button(item.label, () => fill([item])));
    return [box, hint, group("pad-end", usual), group("pad-keys", keys), group("pad-end", [done])];
  }

  function drawCards(blank) {
    const deck = part("deck").content.firstElementChild.cloneNode(true);
    const taken = blank.again ? [] : takenCards().split(" ");
    const mine = [...entry.filled.flat(), ...entry.picked].map((item) => item.words);
    const slots = Array.from({ length: blank.most }, () => element("span", { className: "pad-slot" }));
    for (const card of deck.querySelectorAll("button")) {
      // A deck may have two jokers, so each word that is found is crossed off.
      const crossOff = (words) => words.includes(card.value) && words.splice(words.indexOf(card.value), 1, "");
      const at = mine.indexOf(card.value) - entry.filled.flat().length;
      const isMine = crossOff(mine) && at >= 0;
      card.disabled = !isMine && Boolean(crossOff(taken) || isUsed({ words: card.value }));
      card.ariaPressed = Boolean(isMine);
      if (isMine) slots[at].append(card.firstElementChild.cloneNode(true));
      card.onclick = () => {
        if (isMine) entry.picked.splice(at, 1);
        else entry.picked.push({ words: card.value });
        if (entry.picked.length === blank.most) fill(entry.picked);
        else draw();
      };
    }
    deck.onkeydown = moveInDeck;
    const end = group("pad-end", [group("pad-slots", slots), ...(blank.least < blank.most ? [doneButton(blank)] : [])]);
    return [otherHands(), end, deck];
  }

  // Left and right go through the ranks, and up and down through the suits, past any card that is greyed.
  function moveInDeck(event) {
    const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
    if (!down && !right) return;
    event.preventDefault();
    const suits = [...event.currentTarget.children].map((suit) => [...suit.children]);
    let suit = suits.findIndex((cards) => cards.includes(event.target));
    let rank = suits[suit].indexOf(event.target);
    let card;
    do card = suits[(suit += down)]?.[(rank += right)];
    while (card?.disabled);
    card?.focus();
  }

  // At a showdown the hands come in any order, so each is one tap away.
  function otherHands() {
    const { path, choice } = entry;
    const all = path.length > 1 ? find(path.slice(0, -1)).menu : allChoices();
    const hands = all.filter((each) => each.leads_on && choice.leads_on);
    const tab = ({ label }) => button(label, () => open([...path.slice(0, -1), label]), { ariaPressed: label === choice.label });
    return group("pad-tabs", hands.map(tab));
  }

  // Events

  for (const place of [pad, sheet, part("dock")]) {
    const holdBack = (event) => {
      if (!isSending) return;
      event.preventDefault();
      event.stopPropagation();
    };
    place.addEventListener("click", holdBack, { capture: true });
  }

  pad.addEventListener("click", (event) => {
    const source = event.target.closest("[data-choice]");
    if (source) open([choiceOf(source).label]);
  });

  let padHasFocus = false;
  document.addEventListener("focusin", ({ target }) => {
    padHasFocus = pad.contains(target);
    if (target.dataset?.choice) lastLabel = choiceOf(target).label;
  });

  document.addEventListener("drawn", () => {
    if (padHasFocus) focusPad();
    if (version() > Number(part("offer").dataset.version)) showOffer(null);
    if (entry && !isSending) follow();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !isSending) close();
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // Held down on Fold, it would fold everyone.
  });
  part("back").onclick = back;
  part("close").onclick = close;

  part("undo").onclick = () => {
    close();
    send("undo", version());
  };

  part("answers").onclick = () => {
    entry = null;
    const told = answers.map(({ text, refused }) => element("pre", { className: refused ? "refused" : "" }, text));
    showSheet("The last answers", told.length ? told : ["Nothing has been sent from this phone yet."]);
    part("title").focus();
  };

  part("form").onsubmit = async (event) => {
    event.preventDefault();
    const line = part("line").value;
    if (isSending || !line.trim()) return;
    if ((await send(line)) && part("line").value === line) part("line").value = "";
    if (entry) follow();
  };

  part("line").oninput = async () => {
    const line = part("line").value;
    const newest = answers[0];
    const isStale = () => part("line").value !== line || isSending || answers[0] !== newest;
    if (!line.trim()) return showLastAnswer();
    await pause(120);
    if (isStale()) return;
    // A preview that fails is only missed: the page says when it is not live.
    const preview = await post("preview", { line }).then((response) => response.json()).catch(() => null);
    if (preview?.rows && !isStale()) show(preview.rows.join("\n"), preview.refused);
  };
})();
