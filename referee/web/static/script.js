"use strict";

// Keeping live. Each change redraws #screen and #pad from the server, and then fires `drawn` on the document.
const redraw = (() => {
  const RETRY_MS = 1000;
  const PATIENCE_MS = 4000;
  const CHECK_MS = 10000;
  let stream, retry, waiting;
  let drawing = Promise.resolve();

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
    showLive(stream?.readyState === EventSource.OPEN);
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
    stream?.close();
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
    if (state && (!isDrawn(state) || stream?.readyState !== EventSource.OPEN)) connect();
  }

  // A hidden page hangs up, since a browser has only six connections for all of its tabs.
  document.addEventListener("visibilitychange", () => (document.hidden ? lose() : connect()));
  addEventListener("offline", lose);
  addEventListener("online", connect);
  setInterval(check, CHECK_MS);
  connect();
  return redraw;
})();
