"use strict";

// Each change redraws #screen and #pad from the server, and then fires `drawn` on the document.
async function redraw() {
  const drawn = await (await fetch("parts")).json();
  document.body.dataset.version = drawn.version;
  for (const part of ["screen", "pad"]) {
    const place = document.getElementById(part);
    if (place) place.innerHTML = drawn[part];
  }
  document.dispatchEvent(new Event("drawn"));
}

new EventSource("events").onmessage = redraw;
