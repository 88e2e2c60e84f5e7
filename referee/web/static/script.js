"use strict";

// Keeping live. Each change redraws #screen and #pad from the server, and then fires `drawn` on the document.
const redraw = (() => {
  const RETRY_MS = 1000;
  const PATIENCE_MS = 4000;
  const CHECK_MS = 10000;
  let stream, retry, waiting;
  let drawing = Promise.resolve();

  function isOpen() {
    return Boolean(stream) && stream.readyState === EventSource.OPEN;
  }

  function showLive(isLive) {
    document.getElementById("not-live").hidden = isLive;
  }

  async function get(address) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const response = await fetch(address, { signal: patience.signal });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  async function draw() {
    waiting = null;
    const drawn = await get("parts").catch(lose);
    if (!drawn) return;
    for (const part of ["screen", "pad"]) {
      const place = document.getElementById(part);
      if (place) place.innerHTML = drawn[part];
    }
    document.body.dataset.version = drawn.version;
    showLive(isOpen());
    document.dispatchEvent(new Event("drawn"));
  }

  // One drawing at a time, so that an older one never lands on a newer.
  function redraw() {
    if (!waiting) waiting = drawing = drawing.then(draw, draw);
    return waiting;
  }

  function isDrawn(state) {
    return String(state.version) === document.body.dataset.version;
  }

  function hangUp() {
    clearTimeout(retry);
    if (stream) stream.close();
  }

  function lose() {
    hangUp();
    showLive(false);
    if (!document.hidden) retry = setTimeout(connect, RETRY_MS);
  }

  function connect() {
    hangUp();
    let isFirst = true;
    stream = new EventSource("events");
    stream.onerror = lose;
    stream.onmessage = (event) => {
      const state = JSON.parse(event.data);
      // A tournament's break can run out with no new version.
      if (isFirst || state.tournament || !isDrawn(state)) redraw();
      isFirst = false;
    };
  }

  // A network that goes quiet raises no error on the stream.
  async function check() {
    if (document.hidden) return;
    const state = await get("state").catch(lose);
    if (state && (!isDrawn(state) || !isOpen())) connect();
  }

  // A hidden page hangs up, since a browser has only six connections for all of its tabs.
  document.addEventListener("visibilitychange", () => (document.hidden ? lose() : connect()));
  addEventListener("offline", lose);
  addEventListener("online", connect);
  setInterval(check, CHECK_MS);
  connect();
  return redraw;
})();

// The screen: what this browser has chosen, the clock and its sound, and fitting a television.
{
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const press = (id, on) => all("#" + id).forEach((button) => button.setAttribute("aria-pressed", on));

  // The picked name and the colours. A browser may refuse to store them, and they then last as long as the page.

  const chosen = { name: "", fourColours: false };
  try {
    Object.assign(chosen, JSON.parse(localStorage.getItem("chosen")));
  } catch (refused) {}

  const showChosen = () => {
    document.body.classList.toggle("four-colours", chosen.fourColours);
    press("four-colours", chosen.fourColours);
    const players = all("#screen [data-player]");
    players.forEach((each) => (each.hidden = each.dataset.player !== chosen.name));
    all("#names").forEach((names) => (names.hidden = players.some((each) => !each.hidden)));
  };

  const choose = (change) => {
    Object.assign(chosen, change);
    showChosen();
    try {
      localStorage.setItem("chosen", JSON.stringify(chosen));
    } catch (refused) {}
  };

  // The sound. A browser allows none before a tap.

  let speaker = null;

  const chime = () => {
    if (!speaker) return;
    speaker.resume();
    [660, 880, 1320].forEach((pitch, at) => {
      const note = speaker.createOscillator();
      const volume = speaker.createGain();
      const start = speaker.currentTime + at * 0.25;
      note.frequency.value = pitch;
      volume.gain.setValueAtTime(0.4, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 1.5);
      note.connect(volume);
      volume.connect(speaker.destination);
      note.start(start);
      note.stop(start + 1.5);
    });
  };

  const switchSound = () => {
    if (speaker) speaker.close();
    speaker = speaker ? null : new (window.AudioContext || window.webkitAudioContext)();
    press("sound", Boolean(speaker));
    chime();
  };

  // A television: shrink the type of each box until all that is in it shows.

  const fit = () =>
    all("#screen .fit").forEach((box) => {
      const overflows = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
      box.style.fontSize = "";
      if (getComputedStyle(box).overflowY !== "hidden") return;
      for (let size = 0.95; size > 0.2 && overflows(); size *= 0.95) box.style.fontSize = size + "em";
    });

  // The clock. It counts from the drawing, so this device's own time of day may be wrong.

  let drawnAt = 0;
  let lastLevel = "";

  const tick = () =>
    all("#screen [data-seconds]").forEach((timer) => {
      const left = Math.max(0, timer.dataset.seconds - Math.floor((Date.now() - drawnAt) / 1000));
      timer.textContent = Math.floor(left / 60) + ":" + String(100 + (left % 60)).slice(1);
    });

  const setClock = () => {
    const level = all("#screen [data-level]").map((each) => each.dataset.level).join();
    if (lastLevel && level && level !== lastLevel) chime();
    lastLevel = level;
    drawnAt = Date.now();
  };

  // A redraw replaces every element, so the focus is put back, and the news is read out from one that stays.

  let focused = "";
  const news = document.createElement("p");
  news.className = "spoken-only";
  news.setAttribute("aria-live", "polite");
  document.body.appendChild(news);

  const afterDrawing = () => {
    showChosen();
    press("sound", Boolean(speaker));
    fit();
    setClock();
    const again = focused && document.getElementById(focused);
    if (again && document.activeElement === document.body) again.focus({ preventScroll: true });
    const said = all("[data-announce]").map((each) => each.innerText).join(". ");
    if (news.textContent !== said) news.textContent = said;
  };

  document.addEventListener("focusin", (event) => (focused = event.target.closest("#screen") ? event.target.id : ""));
  document.addEventListener("click", (event) => {
    const button = event.target.closest("#screen button");
    if (!button) return;
    if (button.id === "four-colours") choose({ fourColours: !chosen.fourColours });
    if (button.id === "sound") switchSound();
    if ("pick" in button.dataset) {
      choose({ name: button.dataset.pick });
      document.querySelector(".player > :not([hidden]) button").focus();
    }
  });
  document.addEventListener("drawn", afterDrawing);
  window.addEventListener("resize", fit);
  setInterval(tick, 250);
  afterDrawing();
}
