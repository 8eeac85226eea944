// Keeps the parts of a page marked `data-live` current. Everything else works without this script.

const regions = [...document.querySelectorAll("[data-live]")];
/** Each region as the service last sent it, before the person typed into it. */
const sent = new Map(regions.map((region) => [region, region.innerHTML]));

/** Resolves after `seconds`, or sooner if the tab is shown or hidden. @param {number} seconds */
function pause(seconds) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(seconds * 1000);
    signal.addEventListener("abort", resolve);
    document.addEventListener("visibilitychange", resolve, { signal });
  });
}

/** @param {Document} page */
function announcement(page) {
  return page.querySelector("[data-announce]")?.textContent?.trim() ?? "";
}

/** Swaps in the regions that changed, keeping the focus and any typed text. @param {Document} fresh */
function show(fresh) {
  const focused = document.activeElement?.id;
  const announcer = document.getElementById("announcer");
  if (announcer && announcement(fresh) !== announcement(document)) {
    announcer.textContent = announcement(fresh);
  }
  for (const region of regions) {
    const next = fresh.getElementById(region.id);
    if (!next || next.innerHTML === sent.get(region)) continue;
    sent.set(region, next.innerHTML);
    const typed = region.querySelector("textarea")?.value;
    region.replaceChildren(...next.childNodes);
    const field = region.querySelector("textarea");
    if (field && typed) field.value = typed;
  }
  document.title = fresh.title;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} url */
async function follow(url) {
  let seen = "";
  for (;;) {
    // A browser has few connections to one host, so a hidden tab does not hold one.
    const headers = { "Countersign-Seen": document.hidden ? "" : seen };
    let online = false;
    try {
      const response = await fetch(url, { headers, redirect: "manual" });
      if (response.type === "opaqueredirect") return location.assign(url);
      if (response.status === 200) {
        show(new DOMParser().parseFromString(await response.text(), "text/html"));
        seen = response.headers.get("Countersign-Seen") ?? "";
      }
      online = response.ok;
    } catch {
      // The notice below says so, and the loop tries again.
    }
    document.getElementById("offline")?.toggleAttribute("hidden", online);
    await pause(document.hidden ? 20 : online ? 0.2 : 3);
  }
}

if (regions[0]) follow(regions[0].getAttribute("data-live") || location.pathname + location.search);
